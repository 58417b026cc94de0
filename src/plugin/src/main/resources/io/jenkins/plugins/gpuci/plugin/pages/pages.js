// Jenkins's own refreshPart() would lose what is being typed, and the keyboard's place.
Behaviour.specify(".gpu-live", "gpu-live", 0, function (region) {
  const PAUSE_MILLIS = 5000;
  const CONTENT = ".gpu-live__content";
  const CONTROLS = "a, button, input[type=text]";
  let inUse = false; // Since the last round: a click or a word that is being composed must not lose its element.

  function keyOf(control) {
    const row = control.closest("[data-card]");
    return [row ? row.dataset.card : "", control.tagName, control.getAttribute("text"), control.textContent].join("|");
  }

  function twinOf(control, content) {
    const key = keyOf(control);
    return Array.from(content.querySelectorAll(CONTROLS)).find((other) => keyOf(other) === key);
  }

  function show(fresh) {
    const old = region.querySelector(CONTENT);
    const focused = old.contains(document.activeElement) ? document.activeElement : null;
    old.replaceWith(fresh);
    Behaviour.applySubtree(fresh);
    // The field itself moves over, with its text and its caret.
    old.querySelectorAll("input[type=text]").forEach((field) => {
      const twin = (field.value || field === focused) && twinOf(field, fresh);
      if (twin) {
        twin.replaceWith(field);
      }
    });
    const toFocus = focused && twinOf(focused, fresh);
    if (toFocus) {
      toFocus.focus({ preventScroll: true });
    }
  }

  function isSelecting() {
    const selection = window.getSelection();
    return !selection.isCollapsed && region.contains(selection.anchorNode);
  }

  function load() {
    return fetch(region.dataset.url)
      .then((response) => response.text())
      .then((html) => {
        const answer = document.createElement("template");
        answer.innerHTML = html;
        return answer.content.querySelector(CONTENT);
      })
      .catch(() => null);
  }

  function refresh() {
    if (region.querySelector(CONTENT).dataset.final) {
      return;
    }
    if (document.hidden) {
      setTimeout(refresh, PAUSE_MILLIS);
      return;
    }
    load().then((fresh) => {
      setTimeout(refresh, PAUSE_MILLIS);
      region.querySelector(".gpu-live__stale").classList.toggle("jenkins-hidden", fresh !== null);
      if (fresh && !inUse && !isSelecting()) {
        show(fresh);
      }
      inUse = false;
    });
  }

  ["input", "pointerdown", "submit"].forEach((event) => region.addEventListener(event, () => (inUse = true)));
  setTimeout(refresh, PAUSE_MILLIS);
});
