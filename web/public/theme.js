// Runs before the first paint, so that the wrong theme never flashes. The content security policy
// forbids it to be inline. src/settings/appearance.ts takes over once it has loaded.
(() => {
  let theme = matchMedia("(prefers-color-scheme: light)").matches ? "light" : "dark";
  try {
    const stored = JSON.parse(localStorage.getItem("sixfold.setting.1.theme"));
    if (["light", "dark", "neon"].includes(stored)) theme = stored;
  } catch {
    // Nothing readable is stored, so the system decides.
  }
  document.documentElement.dataset.theme = theme;
})();
