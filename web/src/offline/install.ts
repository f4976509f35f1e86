import { signal } from "@preact/signals";

/** Set while the browser would install the site as an app. Others have that in their own menu. */
export const installApp = signal<() => void>();

export function watchForInstall(): void {
  addEventListener("beforeinstallprompt", (event) => {
    installApp.value = () => {
      installApp.value = undefined;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
}
