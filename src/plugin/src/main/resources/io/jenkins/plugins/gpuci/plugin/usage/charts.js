/* global echarts, echartsJenkinsApi */
document.addEventListener("DOMContentLoaded", function () {
  const DAY_MILLIS = 86400000;
  const DAY = { month: "short", day: "numeric" };
  const TIME = { hour: "numeric", minute: "2-digit" };

  /** As Jenkins's own times are: in the user's zone or the controller's, and not the browser's. */
  function timeFormat(parts) {
    // Java's GMT+05:30 is +05:30 here.
    const zone = document.getElementById("gpu-time-zone").dataset.zone.replace(/^GMT(?=[+-])/, "");
    const format = new Intl.DateTimeFormat(undefined, Object.assign({ timeZone: zone }, parts));
    return (time) => format.format(new Date(time));
  }

  /** Themes give colours in spaces that ECharts cannot compute with, so each is painted and read back. */
  function colour(name) {
    const pixel = document.createElement("canvas").getContext("2d");
    pixel.fillStyle = echartsJenkinsApi.resolveJenkinsColor("--" + name);
    pixel.fillRect(0, 0, 1, 1);
    const rgba = pixel.getImageData(0, 0, 1, 1).data;
    return `rgba(${rgba[0]},${rgba[1]},${rgba[2]},${rgba[3] / 255})`;
  }

  function axis(options, label) {
    return Object.assign(options, {
      axisLabel: Object.assign({ color: colour("text-color-secondary"), hideOverlap: true }, label),
      nameTextStyle: { color: colour("text-color-secondary"), align: "left" },
      splitLine: { lineStyle: { color: colour("text-color-secondary"), opacity: 0.2 } },
    });
  }

  function withUnit(unit) {
    return (value) => (Number.isFinite(value) ? value + unit : "unknown");
  }

  function fleet(usage) {
    const format = timeFormat(Object.assign({}, DAY, usage.stepMillis === DAY_MILLIS ? { timeZone: "UTC" } : TIME));
    // Several days of hours are labelled where each day begins.
    const days = usage.steps.map((step) => step.name).map(timeFormat(DAY));
    const byDay = { interval: (at) => at > 0 && days[at] !== days[at - 1], formatter: (hour, at) => days[at] };
    const hasManyHours = usage.stepMillis < DAY_MILLIS && usage.steps.length > 48;
    const bars = (name, shade, hours) => ({
      name: name,
      type: "bar",
      stack: "held",
      color: colour(shade),
      tooltip: { valueFormatter: withUnit("%") },
      data: usage.steps.map((step) =>
        step.availableHours > 0 && hours(step) !== null
          ? Math.round((1000 * hours(step)) / step.availableHours) / 10
          : null,
      ),
    });
    return {
      grid: { left: 45, right: 10, top: 15, bottom: 60 },
      xAxis: axis({ type: "category", data: usage.steps.map((step) => format(step.name)) }, hasManyHours ? byDay : {}),
      yAxis: axis({ max: 100 }, { formatter: "{value}%" }),
      series: [
        bars("Busy", "blue", (step) => step.busyHours),
        bars("Held, idle", "orange", (step) => (step.busyHours === null ? null : step.measuredHours - step.busyHours)),
        bars("Not measured", "text-color-secondary", (step) => step.heldHours - step.measuredHours),
      ],
    };
  }

  /** A line for each card in each panel, broken between its leases and wherever it was not measured. */
  function build(usage) {
    const lines = new Map();
    for (const lease of usage.leases.sort((a, b) => a.began - b.began)) {
      for (const card of lease.cards) {
        [card.utilization, card.memoryMiB].forEach((steps, panel) => {
          const line = lines.get(card.id + panel) || {
            name: `${card.model} ${card.id.length > 20 ? card.id.slice(0, 17) : card.id}`,
            type: "line",
            xAxisIndex: panel,
            yAxisIndex: panel,
            symbol: "circle",
            symbolSize: 3,
            tooltip: { valueFormatter: withUnit(panel === 0 ? "%" : " MiB") },
            data: [],
          };
          (steps + ",").split(",").forEach((value, step) => {
            line.data.push([lease.began + step * card.stepMillis, value === "" ? null : Number(value)]);
          });
          lines.set(card.id + panel, line);
        });
      }
    }
    const toTheSecond = Object.assign({ second: "2-digit" }, TIME);
    const moment = timeFormat(Object.assign({ timeZoneName: "short" }, DAY, toTheSecond));
    const timeAxis = (panel, label) =>
      axis({ type: "time", gridIndex: panel, axisPointer: { label: { formatter: (at) => moment(at.value) } } }, label);
    return {
      color: ["blue", "orange", "green", "purple", "red", "cyan", "brown", "pink"].map(colour),
      axisPointer: { link: [{ xAxisIndex: "all" }] },
      grid: [
        { left: 55, right: 15, top: 30, height: "30%" },
        { left: 55, right: 15, bottom: 60, height: "25%" },
      ],
      xAxis: [timeAxis(0, { show: false }), timeAxis(1, { formatter: timeFormat(toTheSecond), padding: [0, 8] })],
      yAxis: [
        axis({ name: "Utilization", max: 100, interval: 50 }, { formatter: "{value}%" }),
        axis({ name: "Memory, MiB", gridIndex: 1, splitNumber: 2 }),
      ],
      series: Array.from(lines.values()),
    };
  }

  document.querySelectorAll(".gpu-usage-chart").forEach(function (element) {
    fetch(element.dataset.url)
      .then((response) => response.json())
      .then(function (usage) {
        const chart = echarts.init(element);
        function draw() {
          const text = { color: colour("text-color") };
          chart.setOption({
            animation: false,
            legend: { type: "scroll", bottom: 0, textStyle: text, pageTextStyle: text },
            tooltip: { trigger: "axis", confine: true, backgroundColor: colour("background"), textStyle: text },
          });
          chart.setOption({ fleet: fleet, build: build }[element.dataset.chart](usage));
        }
        draw();
        window.matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
        new ResizeObserver(() => chart.resize()).observe(element);
      })
      .catch(function (failure) {
        element.textContent = "The chart could not be drawn: " + failure.message;
      });
  });
});
