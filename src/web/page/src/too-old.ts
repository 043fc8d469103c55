// Tells a browser that it is too old. It is a script of its own, in the JavaScript of 2013, since
// such a browser may not even parse the page's.

function isNewEnough(): boolean {
  try {
    // Safari 16.4 brought the first, Firefox 121 the second and Chrome 109 the third.
    new DecompressionStream("deflate-raw");
    return CSS.supports("selector(:has(*))") && "MathMLElement" in window;
  } catch {
    return false;
  }
}

function tell(notice: HTMLElement | null): void {
  if (!notice) return;
  notice.textContent = TOO_OLD[navigator.language.slice(0, 2)] || notice.textContent;
  notice.removeAttribute("hidden");
  document.body.className = "";
}

if (!isNewEnough()) tell(document.getElementById("too-old"));

export {};
