// Jenkins sends a form whatever errors it shows, and answers a refusal with a page on which all that was typed is lost.
(function () {
  /** Save may be pressed before Jenkins's own check has answered, and the event cannot wait for a promise. */
  function checkNow(field) {
    const url = field.targetUrl().split("?");
    const request = new XMLHttpRequest();
    request.open("POST", url.shift(), false);
    request.setRequestHeader("Content-Type", "application/x-www-form-urlencoded");
    Object.entries(crumb.wrap({})).forEach((header) => request.setRequestHeader(header[0], header[1]));
    request.send(url.join("?"));
    updateValidationArea(field.targetElement, request.status === 200 ? request.responseText : "<div/>");
  }

  function toBeSaved(form, selector) {
    return Array.from(form.querySelectorAll(selector)).filter(function (element) {
      const optional = element.closest(".optionalBlock-container");
      return !optional || optional.querySelector("input[type=checkbox]").checked;
    });
  }

  function holdBackMistakes(event) {
    toBeSaved(event.target, ".gpu-ci-checked input.validated")
      .filter((field) => field.value !== field.defaultValue || field.targetElement.querySelector(".error"))
      .forEach(checkNow);
    const mistake = toBeSaved(event.target, ".gpu-ci-checked .error:not(.jenkins-hidden)")[0];
    if (mistake) {
      event.preventDefault();
      // It lies over the Save button, so it must go by itself.
      notificationBar.show("Not saved. " + mistake.textContent, Object.assign({}, notificationBar.ERROR, { sticky: false }));
      mistake.scrollIntoView({ block: "center" });
      mistake.closest(".jenkins-form-item").querySelector("input, select").focus({ preventScroll: true });
    }
  }

  Behaviour.specify(".gpu-ci-checked", "gpu-ci-checked", 0, function (fields) {
    fields.closest("form").addEventListener("submit", holdBackMistakes);
  });
})();
