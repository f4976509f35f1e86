import type { Signal } from "@preact/signals";
import { BookOpen, Footprints, type LucideIcon, ShieldAlert } from "lucide-preact";
import { Segmented } from "../../ui/segmented.tsx";
import { showDangers, showRecent } from "./cube_settings.tsx";
import type { Layout } from "./flat_boards.tsx";
import { AXES, LAYER_NOUNS } from "./geometry.ts";
import type { Slicing } from "./slicing.ts";

const CUTS = AXES.map((axis) => [axis, `${LAYER_NOUNS[axis]}s`] as const);

interface Props {
  slicing: Slicing;
  layouts: readonly (readonly [Layout, string])[];
  layout: Layout;
  /** Whether there are moves and dangers to mark. */
  marking: boolean;
  onLayout(layout: Layout): void;
  onLegend(): void;
}

function Toggle(props: { label: string; icon: LucideIcon; setting: Signal<boolean> }) {
  const { label, setting } = props;
  const flip = () => {
    setting.value = !setting.value;
  };
  return (
    <button
      type="button"
      class="button quiet icon"
      title={label}
      aria-label={label}
      aria-pressed={setting.value}
      onClick={flip}
    >
      <props.icon />
    </button>
  );
}

/** How the flat boards are cut and laid out, and what they mark. */
export function BoardsBar({ slicing, layouts, layout, marking, onLayout, onLegend }: Props) {
  return (
    <div class="boards-bar">
      <Segmented label="Show" options={layouts} value={layout} onChange={onLayout} />
      <Segmented
        label="Cut the cube into"
        options={CUTS}
        value={slicing.axis.value}
        onChange={(axis) => slicing.cut(axis)}
      />
      <div class="boards-tools">
        {marking && <Toggle label="Mark the latest moves" icon={Footprints} setting={showRecent} />}
        {marking && <Toggle label="Mark danger" icon={ShieldAlert} setting={showDangers} />}
        <button
          type="button"
          class="button quiet icon"
          title="Legend and keys"
          aria-label="Legend and keys"
          onClick={onLegend}
        >
          <BookOpen />
        </button>
      </div>
    </div>
  );
}
