import { signal } from "@preact/signals";
import { Flag } from "lucide-preact";
import { useEffect } from "preact/hooks";
import { useClient } from "../client.ts";
import type { AdminReportPage } from "../net/api.gen.ts";
import { callApi } from "../net/api.ts";
import { poll } from "../net/polling.ts";

const POLL_MS = 60_000;

/** Their number, with a plus if they fill more than a page. Empty if there is none. */
export const openReports = signal("");

/** If it fails, what is known stays. */
export async function countReports(): Promise<void> {
  const page = await callApi<AdminReportPage>("GET", "/admin/reports").catch(() => undefined);
  if (page) openReports.value = `${page.rows.length || ""}${page.more ? "+" : ""}`;
}

/** Tells the staff, on any screen, that reports await them. */
export function ReportBadge() {
  const offline = useClient().offline.value;
  useEffect(() => {
    if (offline) return;
    void countReports();
    return poll(countReports, POLL_MS);
  }, [offline]);
  if (!openReports.value) return null;
  const label = `Open reports: ${openReports.value}`;
  return (
    <a class="button masthead-badge" href="/admin" title={label} aria-label={label}>
      <Flag /> {openReports.value}
    </a>
  );
}
