// The server checks one field at a time, and so cannot see that another entry of the list has the same value.
Behaviour.specify(".gpu-ci-unique", "gpu-ci-unique", 0, function (list) {
  /** A path is read as SharingRule reads it. */
  function keyOf(typed) {
    return list.dataset.field === "path" ? typed.replace(/ \u00bb /g, "/").replace(/^\/+|\/+$/g, "").toLowerCase() : typed;
  }

  function markRepeats() {
    const seen = new Set();
    list.querySelectorAll(".repeated-chunk").forEach(function (entry) {
      const field = entry.querySelector("[name='_." + list.dataset.field + "']");
      const message = entry.querySelector(".gpu-ci-repeated");
      if (field && message) {
        const key = keyOf(field.value.trim());
        if (key !== "" && seen.has(key)) {
          message.classList.remove("jenkins-hidden");
        } else {
          message.classList.add("jenkins-hidden");
        }
        seen.add(key);
      }
    });
  }
  markRepeats();
  list.addEventListener("change", markRepeats);
  new MutationObserver(markRepeats).observe(list, { childList: true, subtree: true });
});
