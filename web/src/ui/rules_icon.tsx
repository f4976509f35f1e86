import {
  Box,
  Crown,
  Dices,
  Dumbbell,
  Link2,
  type LucideIcon,
  Rotate3d,
  ScrollText,
  Target,
} from "lucide-preact";
import type { RulesInfo } from "../net/protocol.gen.ts";

const ICONS: Record<string, LucideIcon> = {
  chess: Crown,
  chess960: Dices,
  classic: Box,
  training: Dumbbell,
  asgard: Target,
  rubik: Rotate3d,
  hodge: Link2,
};

export function RulesIcon({ rules }: { rules: RulesInfo }) {
  const Icon = ICONS[rules.key] ?? ScrollText;
  return (
    <span class="badge">
      <Icon />
    </span>
  );
}
