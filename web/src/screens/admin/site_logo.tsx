import { Trash2 } from "lucide-preact";
import type { Logo } from "../../net/api.gen.ts";
import { callApi } from "../../net/api.ts";
import { refreshSite, site, siteLogo } from "../../site.ts";
import { announce } from "../../ui/announce.tsx";
import { FormRefusal } from "../../ui/form.tsx";
import { Panel } from "../../ui/panel.tsx";
import { ActButton } from "./act_controls.tsx";
import type { Act } from "./acts.tsx";
import { FileButton } from "./file_button.tsx";
import { useRequest } from "./use_request.ts";

const SMALL_PX = 64;
const LARGE_PX = 192;

/** A square PNG in Base64, with all of the image in its middle. */
function fitted(image: HTMLImageElement, side: number): string {
  const canvas = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser does not let the page draw the logo");
  // An SVG file may state no size.
  const [width, height] = [image.naturalWidth || side, image.naturalHeight || side];
  const scale = side / Math.max(width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(
    image,
    (side - width * scale) / 2,
    (side - height * scale) / 2,
    width * scale,
    height * scale,
  );
  return canvas.toDataURL("image/png").replace(/^.*,/, "");
}

async function logoOf(file: File): Promise<Logo> {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode().catch(() => {
      throw new Error(`${file.name} cannot be read as an image: choose a PNG, JPEG, WebP or SVG`);
    });
    return { small: fitted(image, SMALL_PX), large: fitted(image, LARGE_PX) };
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

const REMOVE: Act = {
  label: "Remove",
  Icon: Trash2,
  question: "Remove the logo?",
  body: <p class="muted">The site goes back to Sixfold's own.</p>,
  submit: "Remove the logo",
  run: () => callApi("DELETE", "/admin/logo"),
  done: "The logo is removed.",
};

export function SiteLogo() {
  const request = useRequest();
  const { logo } = site.value;
  const upload = async (file: File) => {
    await callApi("PUT", "/admin/logo", await logoOf(file));
    await refreshSite();
    announce("The logo is changed.");
  };
  return (
    <Panel title="Logo" text="It is fitted into a square, and changes as soon as you choose it.">
      <div class="row site-logo">
        <img
          src={siteLogo("large")}
          alt={logo ? "The site's logo" : "Sixfold's logo"}
          width={72}
          height={72}
        />
        <FileButton
          label="Choose an image"
          accept="image/*"
          onPick={(file) => request.run(() => upload(file))}
        />
        {logo && <ActButton act={REMOVE} onDone={refreshSite} />}
      </div>
      <FormRefusal text={request.refusal} />
    </Panel>
  );
}
