// The menu of Paraver's configurations. One that is chosen colours the bars, and its table gets a tab.
import { byId, hint, showError } from "./dom.js";
import { HeatMap } from "./heat-map.js";

/** @param {import("./report.js").ReportPanel} panel */
export function showConfigurations(panel) {
  const { source, plot } = panel.details;
  const { view } = plot;
  const whole = view.trace.description;
  const menu = byId("configuration", HTMLSelectElement);
  for (const [id, title] of whole.configurations) menu.add(new Option(title, id));
  byId("configurations", HTMLElement).hidden = whole.configurations.length === 0;

  /** @param {string} id */
  const show = async (id) => {
    menu.value = id;
    const title = menu.selectedOptions[0].text;
    panel.showConfigured({ title, parts: () => [hint("The ranks are evaluating it…")] });
    const { colouring, table, lack } = await source.configuration(id);
    if (menu.value !== id) return;
    if (colouring && !view.trace.hasColouring(id)) {
      whole.colourings.push(colouring);
      byId("colour", HTMLSelectElement).add(new Option(colouring[1], id));
    }
    if (colouring) view.change(view.state.colour === id ? {} : { colour: id, hidden: [] });
    const heatMap = table && new HeatMap(table, id, panel.details);
    const parts = () => heatMap?.parts() ?? [hint(`There is nothing to show: ${lack}.`)];
    panel.showConfigured(heatMap || lack ? { title, parts } : null);
  };

  menu.addEventListener("change", () => {
    byId("plot", HTMLElement).focus();
    if (menu.value) {
      show(menu.value).catch(showError);
    } else {
      panel.showConfigured(null);
      view.change({ colour: "state", hidden: [] });
    }
  });
  if (whole.configurations.some(([id]) => id === view.state.colour)) show(view.state.colour).catch(showError);
}
