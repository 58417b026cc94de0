// Shows a cell's log a piece at a time, so that its size does not matter. Places are offsets in the build's log.
(function () {
  /** A page that follows a running step lets go of what is furthest up. */
  const MOST_PIECES = 40;

  function element(tag, className, text) {
    return Object.assign(document.createElement(tag), { className: className, textContent: text });
  }

  /** Stands for text that is not loaded. */
  function gap(start, end, last) {
    const button = element("button", "gpu-log__gap", last ? "Show earlier lines" : "Show later lines");
    Object.assign(button.dataset, { start: start, end: end });
    button.addEventListener("click", () => fill(button, last));
    return button;
  }

  /** Replaces a gap with the text at one end of it, and with a smaller gap if there is more. */
  async function fill(button, last) {
    const { start, end } = button.dataset;
    const section = button.closest("details").dataset;
    const query = new URLSearchParams({ from: section.start, next: section.next, start: start, end: end, last: last });
    button.disabled = true;
    try {
      const excerpt = await (await fetch("excerpt?" + query)).json();
      const piece = element("span", "gpu-log__text", excerpt.text);
      const pane = button.parentElement;
      const below = pane.scrollHeight - pane.scrollTop;
      piece.dataset.start = last && excerpt.more ? excerpt.cut : start;
      button.replaceWith(piece);
      if (excerpt.more && last) {
        piece.before(gap(start, excerpt.cut, true));
      } else if (excerpt.more) {
        piece.after(gap(excerpt.cut, end, false));
      }
      if (last) {
        pane.scrollTop = pane.scrollHeight - below;
      }
      return piece;
    } catch (unanswered) {
      button.disabled = false;
      return null;
    }
  }

  function append(pane, start, end, last) {
    return fill(pane.appendChild(gap(start, end, last)), last);
  }

  async function showError(pane, start, error, end) {
    await append(pane, start, error, true);
    const piece = await append(pane, error, end, false);
    if (piece) {
      const line = piece.textContent.match(/^.*/)[0];
      const mark = element("mark", "", line);
      piece.replaceChildren(mark, piece.textContent.slice(line.length));
      pane.scrollTop = mark.offsetTop - pane.clientHeight / 3;
    }
  }

  async function showEnd(pane, start, end) {
    const following = pane.scrollHeight - pane.scrollTop - pane.clientHeight < 5;
    const top = pane.scrollTop;
    await append(pane, start, end, true);
    const pieces = pane.querySelectorAll(".gpu-log__text");
    if (following && pieces.length > MOST_PIECES) {
      const kept = pieces[pieces.length - MOST_PIECES];
      while (kept.previousSibling) {
        kept.previousSibling.remove();
      }
      kept.before(gap(pane.parentElement.dataset.start, kept.dataset.start, true));
    }
    pane.scrollTop = following ? pane.scrollHeight : top;
  }

  /** Loads what an open section lacks. */
  function catchUp(section) {
    const pane = section.querySelector("pre");
    const { start, end, error } = section.dataset;
    if (!section.open) {
      return;
    }
    if (error && error !== pane.dataset.error) {
      pane.replaceChildren();
      Object.assign(pane.dataset, { end: end, error: error });
      showError(pane, start, error, end);
    } else if (end !== pane.dataset.end) {
      showEnd(pane, pane.dataset.end || start, end);
      pane.dataset.end = end;
    }
  }

  Behaviour.specify(".gpu-log-sections", "gpu-log", 0, function (listed) {
    const log = document.getElementById("gpu-ci-log");
    for (const fresh of Array.from(listed.children)) {
      let section = log.querySelector(`details[data-start="${fresh.dataset.start}"]`);
      const wasOpened = section !== null && section.dataset.opens === "true";
      if (section) {
        Object.assign(section.dataset, fresh.dataset);
        section.querySelector("summary").replaceChildren(...fresh.querySelector("summary").childNodes);
      } else {
        section = log.appendChild(fresh);
        section.addEventListener("toggle", () => catchUp(fresh));
      }
      section.open ||= section.dataset.opens === "true" && !wasOpened;
      catchUp(section);
    }
  });
})();
