import "./admin.css";
import {
  Activity,
  Ban,
  Flag,
  LayoutGrid,
  type LucideIcon,
  Megaphone,
  Radio,
  ScrollText,
  Settings,
  UserPlus,
  Users,
} from "lucide-preact";
import type { ComponentType } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useClient } from "../../client.ts";
import { openReports } from "../../frame/report_badge.tsx";
import { Loading, Message } from "../../ui/message.tsx";
import { PageHead } from "../../ui/page_head.tsx";
import { useFocusRescue } from "../table/use_focus_rescue.ts";
import { AddMembers } from "./add_members.tsx";
import { Announcement } from "./announcement.tsx";
import { AuditLog } from "./audit_log.tsx";
import { Health } from "./health.tsx";
import { LiveTables } from "./live_tables.tsx";
import { useLogins } from "./logins.ts";
import { Members } from "./members.tsx";
import { Online } from "./online.tsx";
import { Reports } from "./reports.tsx";
import { Sanctions } from "./sanctions.tsx";
import { SiteSettings } from "./site_settings.tsx";

interface Section {
  key: string;
  title: string;
  text: string;
  Icon: LucideIcon;
  Content: ComponentType;
  adminsOnly?: true;
}

const SECTIONS: [Section, ...Section[]] = [
  {
    key: "reports",
    title: "Reports",
    text: "What players have told you about each other.",
    Icon: Flag,
    Content: Reports,
  },
  {
    key: "members",
    title: "Members",
    text: "Everyone who has an account, the staff first.",
    Icon: Users,
    Content: Members,
  },
  {
    key: "add",
    title: "Add members",
    text: "Make accounts for a class or a club, and print their logins.",
    Icon: UserPlus,
    Content: AddMembers,
    adminsOnly: true,
  },
  {
    key: "sanctions",
    title: "Bans and mutes",
    text: "Those that are in force.",
    Icon: Ban,
    Content: Sanctions,
  },
  {
    key: "online",
    title: "Online",
    text: "Who has a page of the site open.",
    Icon: Radio,
    Content: Online,
  },
  {
    key: "tables",
    title: "Live tables",
    text: "Unlisted ones too, the oldest first.",
    Icon: LayoutGrid,
    Content: LiveTables,
  },
  {
    key: "announcement",
    title: "Announcement",
    text: "A line at the top of everyone's page.",
    Icon: Megaphone,
    Content: Announcement,
  },
  {
    key: "site",
    title: "Site",
    text: "What it is called, and who may come in.",
    Icon: Settings,
    Content: SiteSettings,
    adminsOnly: true,
  },
  {
    key: "health",
    title: "Health",
    text: "How the server is doing.",
    Icon: Activity,
    Content: Health,
  },
  {
    key: "audit",
    title: "Audit log",
    text: "What the staff have done, the latest first.",
    Icon: ScrollText,
    Content: AuditLog,
    adminsOnly: true,
  },
];

function SectionLinks({ sections, current }: { sections: Section[]; current: Section }) {
  const logins = useLogins().value;
  const nav = useRef<HTMLElement>(null);
  // On a phone the links are one row that scrolls.
  useLayoutEffect(() => {
    const link = nav.current?.querySelector<HTMLElement>("[aria-current=page]");
    if (!nav.current || !link) return;
    nav.current.scrollLeft = link.offsetLeft - (nav.current.clientWidth - link.offsetWidth) / 2;
  }, [current]);
  return (
    <nav ref={nav} class="admin-nav" aria-label="Admin">
      {sections.map(({ key, title, Icon }) => (
        <a key={key} href={`/admin?section=${key}`} aria-current={key === current.key && "page"}>
          <Icon /> {title}
          {key === "reports" && openReports.value && (
            <span class="pill waiting">
              {openReports.value} <span class="visually-hidden">open</span>
            </span>
          )}
          {key === "add" && logins && (
            <span class="pill waiting">
              {logins.length} <span class="visually-hidden">to hand out</span>
            </span>
          )}
        </a>
      ))}
    </nav>
  );
}

export function AdminScreen({ query }: { query: URLSearchParams }) {
  const { me, role, router } = useClient();
  useFocusRescue();
  if (!me.value) return <Loading />;
  if (!role.value) {
    const who = me.value.guest ? "You are not logged in." : `${me.value.name} is neither.`;
    return (
      <Message
        title="For staff only"
        text={`This page is for the site's admins and moderators. ${who}`}
      >
        <a class="button" href={router.withReturn("/login")}>
          Log in
        </a>
      </Message>
    );
  }
  const allowed = SECTIONS.filter(({ adminsOnly }) => !adminsOnly || role.value === "admin");
  const section = SECTIONS.find(({ key }) => key === query.get("section")) ?? SECTIONS[0];
  return (
    <main class="page admin">
      <SectionLinks sections={allowed} current={section} />
      <div class="stack">
        <PageHead title={section.title} text={section.text} />
        {allowed.includes(section) ? (
          <section.Content />
        ) : (
          <p class="card empty">This section is for admins, and you are a moderator.</p>
        )}
      </div>
    </main>
  );
}
