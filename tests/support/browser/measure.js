// What a screen measures, as seen from the back row or on a phone. measures.py runs it in the page.

export default async () => {
  for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  const everything = (root) => [...root.querySelectorAll("*")].flatMap((node) =>
    [node, ...(node.shadowRoot ? everything(node.shadowRoot) : [])]);
  const box = (node) => node.getBoundingClientRect();
  const seen = (node) => node.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    && box(node).width > 2 && box(node).height > 2;
  const main = document.querySelector('[data-testid="stMain"]');
  const nodes = [main, ...everything(main)].filter(seen);
  const matching = (selector) => nodes.filter((node) => node.matches(selector));
  const share = (selector) => matching(selector).map(box)
    .reduce((sum, one) => sum + one.width * one.height, 0) / innerWidth / innerHeight;
  const hasText = (node) => [...node.childNodes].some((one) => one.nodeType === 3 && one.data.trim());
  // Indices in equations are smaller by convention.
  const texts = nodes.filter((node) => node.matches("input[type=text], textarea") || hasText(node))
    .filter((node) => !node.closest(".msupsub, .mfrac, .op-limits, .katex-mathml, mfrac, :is(msub, msup, msubsup, munder, mover, munderover) > :not(:first-child)"));
  const size = (node) => parseFloat(getComputedStyle(node).fontSize);
  const name = (node) => `${node.tagName} ${(node.textContent || node.value).slice(0, 40)}`;
  const cut = (node) => {
    const { overflowX, overflowY } = getComputedStyle(node);
    return (overflowX !== "visible" && node.scrollWidth > node.clientWidth + 2)
      || (overflowY !== "visible" && node !== main && node.scrollHeight > node.clientHeight + 2);
  };
  const panels = matching(".viewer:not(.sketch)").flatMap((node) => node.parentNode.viewer.panels).filter(({ stage }) => seen(stage));
  const filled = ({ screen, camera }) => [camera.width, camera.height].map((length, axis) => {
    const places = screen.map((place) => place[axis]);
    return (Math.max(...places) - Math.min(...places)) / length;
  });
  const buried = ({ screen, radius }) => {
    // There are a million pairs, and comparing x alone rules most of them out cheaply.
    const xs = Float64Array.from(screen, ([x]) => x);
    return screen.filter(([x, y], at) => {
      for (let other = at + 1; other < xs.length; other++) {
        if (Math.abs(x - xs[other]) < radius && Math.hypot(x - xs[other], y - screen[other][1]) < radius) return true;
      }
      return false;
    }).length / screen.length;
  };
  const bareCorners = ({ canvas }) => [[2, 2], [canvas.width - 3, canvas.height - 3]].some(
    ([x, y]) => !canvas.getContext("2d").getImageData(x, y, 1, 1).data[3]);
  const overlap = (a, b) => a.left < b.right - 2 && b.left < a.right - 2 && a.top < b.bottom - 2 && b.top < a.bottom - 2;
  const callouts = matching(".callouts span");
  const [picture] = matching(".st-key-picture"), [play] = matching(".viewer .play");
  return {
    scroll: main.scrollHeight - main.clientHeight,
    smallest: Math.min(...texts.map(size)),
    small: [...new Set(texts.filter((node) => size(node) < 23.9).map(name))].slice(0, 5),
    pictures: share(".viewer, .chart, .gallery, .distillation"),
    drawn: share(".stage, .curve, .beside, .guess-grid, .one-example .card, .viewer .table, .paper, .plot, .gallery, .wall, .example .card, .class-bars, .pad, .large-digit, .shares, .answers"),
    // Canvases, plotting areas, images, a point's bars and a list of rules: no axis, title or legend.
    plotted: share(".stage, .nsewdrag, .curve svg, .gallery img, .wall, .guess-grid, .one-example :is(.card, .class-bars), .trough, .viewer .table, .large-digit, .shares, .answers"),
    filled: Math.min(1, ...panels.flatMap(filled)),
    buried: Math.max(0, ...panels.map(buried)),
    bare: panels.filter((panel) => panel.spec.regions).some(bareCorners),
    covered: callouts.filter((one) => callouts.some((other) => other !== one && overlap(box(one), box(other)))).map(name),
    // A list of rules and a long table scroll by design.
    clipped: [
      ...nodes.filter((node) => !node.closest(".table, .text-table, button, textarea, pre, .stDataFrame, .katex-mathml, .plot, .stage") && cut(node)),
      ...texts.filter((node) => !node.closest(".table, .text-table, pre, .katex") && (box(node).right > innerWidth + 1 || box(node).left < -1)),
    ].map(name).slice(0, 5),
    spill: picture ? box(picture).bottom - box(picture.parentNode).bottom : 0,
    playGap: play ? box(play).top - Math.max(...matching(".stage").map((one) => box(one).bottom)) : 0,
  };
};
