// The server checks one field at a time, and so cannot see that another entry of the list has the same value.
Behaviour.specify(".gpu-ci-unique", "gpu-ci-unique", 0, function (list) {
  function markRepeats() {
    const seen = new Set();
    list.querySelectorAll(".repeated-chunk").forEach(function (entry) {
      const field = entry.querySelector("[name='_." + list.dataset.field + "']");
      const message = entry.querySelector(".gpu-ci-repeated");
      if (field && message) {
        const value = field.value.trim();
        if (value !== "" && seen.has(value)) {
          message.classList.remove("jenkins-hidden");
        } else {
          message.classList.add("jenkins-hidden");
        }
        seen.add(value);
      }
    });
  }
  list.addEventListener("change", markRepeats);
  new MutationObserver(markRepeats).observe(list, { childList: true, subtree: true });
});
