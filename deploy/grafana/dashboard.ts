// Generates dashboards/sixfold.json: ./run exec node deploy/grafana/dashboard.ts
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as common from "@grafana/grafana-foundation-sdk/common";
import * as grafana from "@grafana/grafana-foundation-sdk/dashboard";
import { DataqueryBuilder } from "@grafana/grafana-foundation-sdk/prometheus";
import * as stat from "@grafana/grafana-foundation-sdk/stat";
import * as timeseries from "@grafana/grafana-foundation-sdk/timeseries";
import { figures, type Panel, rows } from "./panels.ts";

export const DASHBOARD_FILE = join(import.meta.dirname, "dashboards/sixfold.json");

const GRID_COLUMNS = 24;
const datasource = { type: "prometheus", uid: "$datasource" };

function targets({ queries }: Panel): DataqueryBuilder[] {
  return Object.entries(queries).map(([legend, query], index) =>
    new DataqueryBuilder().refId("ABCDEFGH".charAt(index)).expr(query).legendFormat(legend),
  );
}

function figure(panel: Panel) {
  return (
    new stat.PanelBuilder()
      .title(panel.title)
      .unit(panel.unit)
      .datasource(datasource)
      .targets(targets(panel))
      .span(GRID_COLUMNS / figures.length)
      .height(4)
      // Grafana's own thresholds would paint every figure over 80 red.
      .colorMode(common.BigValueColorMode.None)
      .reduceOptions(new common.ReduceDataOptionsBuilder().calcs(["last"]))
  );
}

function graph(panel: Panel) {
  return new timeseries.PanelBuilder()
    .title(panel.title)
    .description(panel.description ?? "")
    .unit(panel.unit)
    .datasource(datasource)
    .targets(targets(panel))
    .span(GRID_COLUMNS / 3)
    .height(8)
    .min(0)
    .fillOpacity(10)
    .legend(new common.VizLegendOptionsBuilder().showLegend(true))
    .tooltip(new common.VizTooltipOptionsBuilder().mode(common.TooltipDisplayMode.Multi));
}

export function dashboardJson(): string {
  const dashboard = new grafana.DashboardBuilder("Sixfold")
    .uid("sixfold")
    .tags(["sixfold"])
    .refresh("30s")
    .time({ from: "now-3h", to: "now" })
    .tooltip(grafana.DashboardCursorSync.Crosshair)
    .withVariable(
      new grafana.DatasourceVariableBuilder("datasource")
        .label("Source")
        .type("prometheus")
        .current({ text: "Sixfold Prometheus", value: "sixfold-prometheus" }),
    )
    .withVariable(
      new grafana.QueryVariableBuilder("node")
        .label("Node")
        .datasource(datasource)
        .query('label_values(up{job="sixfold"}, instance)')
        .refresh(grafana.VariableRefresh.OnTimeRangeChanged)
        .multi(true)
        .includeAll(true)
        .allValue(".+")
        .current({ text: "All", value: "$__all" }),
    );
  let id = 0;
  for (const panel of figures) dashboard.withPanel(figure(panel).id(++id));
  for (const [title, panels] of Object.entries(rows)) {
    dashboard.withRow(new grafana.RowBuilder(title).id(++id));
    for (const panel of panels) dashboard.withPanel(graph(panel).id(++id));
  }
  return `${JSON.stringify(dashboard.build(), null, 2)}\n`;
}

if (import.meta.main) writeFileSync(DASHBOARD_FILE, dashboardJson());
