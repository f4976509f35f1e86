import {
  Bot,
  Box,
  GraduationCap,
  LayoutGrid,
  List,
  type LucideIcon,
  Medal,
  Microscope,
  MonitorSmartphone,
  PencilRuler,
  Plus,
  Puzzle,
  Settings,
  ShieldCheck,
  TrendingUp,
  Trophy,
  Tv,
  Users,
  Zap,
} from "lucide-preact";

/** A screen that the navigation leads to. */
export interface Place {
  path: string;
  label: string;
  text: string;
  Icon: LucideIcon;
}

function place(path: string, label: string, Icon: LucideIcon, text: string): Place {
  return { path, label, text, Icon };
}

export const PLACES = {
  pair: place("/pair", "Quick pairing", Zap, "Pick a clock and meet a rival"),
  lobby: place("/lobby", "Lobby", List, "Take a seat at an open table"),
  create: place("/new", "New table", Plus, "Your rules, seats and clock"),
  tournaments: place("/tournaments", "Tournaments", Medal, "Run a club night from one link"),
  puzzles: place("/puzzles", "Puzzles", Puzzle, "Rated, by theme, or from your games"),
  ladder: place("/ladder", "Ladder", TrendingUp, "Climb the AI’s levels"),
  players: place("/players", "Players", Users, "Find, follow and challenge"),
  admin: place("/admin", "Admin", ShieldCheck, "Members, reports and the site"),
  watch: place("/watch", "Watch", Tv, "Games in play right now"),
  leaderboards: place("/leaderboards", "Leaderboards", Trophy, "The best ratings here"),
  groups: place("/groups", "Groups", LayoutGrid, "Several tables, one score"),
  bots: place("/bots", "Bots", Bot, "Challenge a program"),
  learn: place("/learn", "Learn", GraduationCap, "Cube chess in five minutes"),
  local: place("/local", "Local play", MonitorSmartphone, "Share a screen, or face the AI"),
  analysis: place("/analysis", "Analysis", Microscope, "Study chess with the engine"),
  editor: place("/editor", "Cube editor", PencilRuler, "Set up a position and play it"),
  studio: place("/studio", "Rubik studio", Box, "Turn and solve any cube"),
  settings: place("/settings", "Settings", Settings, "Theme, boards and sound"),
};

/** The places that need no server. */
export const ON_THIS_DEVICE = [
  PLACES.learn,
  PLACES.local,
  PLACES.analysis,
  PLACES.editor,
  PLACES.studio,
];
