// Shows the page's notice to a browser that is older than those in browsers.ts. It is a plain
// script, since such a browser may not even parse the client. Popovers came with Safari 17 and
// Firefox 125, and subgrid with Chrome 117.
if (!("popover" in HTMLElement.prototype && CSS.supports("grid-template-columns", "subgrid"))) {
  document.getElementById("old-browser").hidden = false;
}
