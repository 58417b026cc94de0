// What a cell's page can show only once the cell, or its build, has ended.
Behaviour.specify("[data-over] > #gpu-ci-headline", "gpu-cell-ending", 0, async function (headline) {
  if (headline.parentElement.dataset.final) {
    document.querySelector("form[name=rerun] button")?.removeAttribute("disabled");
  }
  const results = document.querySelector("#gpu-ci-results[data-early]");
  const answer = results && (await fetch("results").catch(() => null));
  if (answer?.ok) {
    delete results.dataset.early;
    results.innerHTML = await answer.text();
  }
});
