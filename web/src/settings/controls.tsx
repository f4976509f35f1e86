import type { Signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { Segmented } from "../ui/segmented.tsx";
import "./controls.css";

interface Props<Value> {
  label: string;
  hint?: string;
  setting: Signal<Value>;
}

/** A setting's line: its name and hint, and beside them the control, which may take the `id`. */
export function SettingRow(props: {
  label: string;
  hint?: string;
  id?: string;
  children: ComponentChildren;
}) {
  return (
    <div class="setting">
      <div>
        {props.id ? <label for={props.id}>{props.label}</label> : <span>{props.label}</span>}
        {props.hint && <small id={props.id && `${props.id}-hint`}>{props.hint}</small>}
      </div>
      {props.children}
    </div>
  );
}

function useControl(hint: string | undefined) {
  const id = useId();
  return { id, "aria-describedby": hint && `${id}-hint` };
}

export function FlagSetting({ label, hint, setting }: Props<boolean>) {
  const control = useControl(hint);
  return (
    <SettingRow label={label} hint={hint} id={control.id}>
      <input
        {...control}
        type="checkbox"
        class="switch"
        checked={setting.value}
        onChange={(event) => {
          setting.value = event.currentTarget.checked;
        }}
      />
    </SettingRow>
  );
}

/** The most letters that a bar of options has room for on a phone. */
const BAR_LETTERS = 26;

/** A bar of options if they are few and short, and otherwise a menu. */
export function ChoiceSetting<Value>(
  props: Props<Value> & { options: readonly (readonly [NoInfer<Value>, string])[] },
) {
  const { label, hint, setting, options } = props;
  const control = useControl(hint);
  const choose = (value: Value) => {
    setting.value = value;
  };
  if (options.length <= 4 && options.map(([, text]) => text).join("").length <= BAR_LETTERS) {
    return (
      <SettingRow label={label} hint={hint}>
        <Segmented label={label} options={options} value={setting.value} onChange={choose} />
      </SettingRow>
    );
  }
  return (
    <SettingRow label={label} hint={hint} id={control.id}>
      <select
        {...control}
        value={String(setting.value)}
        onChange={({ currentTarget }) => {
          const option = options[currentTarget.selectedIndex];
          if (option) choose(option[0]);
        }}
      >
        {options.map(([value, text]) => (
          <option key={text} value={String(value)}>
            {text}
          </option>
        ))}
      </select>
    </SettingRow>
  );
}

export function AmountSetting(
  props: Props<number> & { min: number; max: number; step?: number; format?(of: number): string },
) {
  const { label, hint, setting, format = String, ...range } = props;
  const control = useControl(hint);
  return (
    <SettingRow label={label} hint={hint} id={control.id}>
      <span class="amount">
        <input
          {...control}
          {...range}
          type="range"
          value={setting.value}
          aria-valuetext={format(setting.value)}
          onInput={(event) => {
            setting.value = event.currentTarget.valueAsNumber;
          }}
        />
        <span class="figure" aria-hidden="true">
          {format(setting.value)}
        </span>
      </span>
    </SettingRow>
  );
}
