import { Upload } from "lucide-preact";
import { useRef } from "preact/hooks";

export function FileButton(props: { label: string; accept: string; onPick(file: File): void }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class="button" onClick={() => input.current?.click()}>
        <Upload /> {props.label}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        accept={props.accept}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Or choosing the same file again, once it is mended, would be no change.
          currentTarget.value = "";
          if (file) props.onPick(file);
        }}
      />
    </>
  );
}
