// axe's serious faults in this page, and the looks of text that it has newly found readable.
// Contrast is most of axe's work, so it is not measured again for a look that has passed.
async ([scheme, passed]) => {
  for (const fold of document.querySelectorAll("main details")) fold.open = true;
  for (const fade of document.getAnimations()) fade.cancel();

  // All that decides an element's contrast; or null, if more than its ancestors may lie behind it.
  function lookOf(element) {
    const own = getComputedStyle(element);
    // axe also compares such a link with the text round it.
    if (element.closest("a") && own.display === "inline" && own.textDecorationLine === "none") return null;
    const look = [scheme, element.tagName, own.color, own.fontSize, own.fontWeight, own.textShadow];
    for (let each = element; each; each = each.parentElement) {
      const { position, backgroundColor, backgroundImage, opacity, filter } = getComputedStyle(each);
      const layer = [backgroundColor, backgroundImage, opacity, filter].join();
      if (each instanceof SVGElement || position === "absolute") return null;
      if (layer !== "rgba(0, 0, 0, 0),none,1,none") look.push(layer);
    }
    return look.join();
  }

  const showsText = (element) =>
    element.checkVisibility() &&
    (element.matches("input, select, textarea") ||
      [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
  const known = new Set(passed.split("\n"));
  const texts = [...document.body.querySelectorAll("*")].filter(showsText).map((each) => [lookOf(each), each]);
  const fresh = () => texts.filter(([look]) => !known.has(look));
  const violations = [];
  const looks = [];

  async function measure(some) {
    const runOnly = ["color-contrast", "link-in-text-block"];
    const include = some.map(([, element]) => element);
    const found = await axe.run({ include }, { runOnly, elementRef: true, selectors: false });
    violations.push(...found.violations);
    for (const { element } of found.passes.find((rule) => rule.id === "color-contrast")?.nodes ?? []) {
      const look = lookOf(element);
      if (look && !known.has(look)) {
        known.add(look);
        looks.push(look);
      }
    }
  }

  if (scheme === "light") {
    // Only colours differ in the dark.
    const rules = { "color-contrast": { enabled: false } };
    violations.push(...(await axe.run({ rules, resultTypes: ["violations"] })).violations);
  }
  if (fresh().length > 80) await measure([...new Map(fresh())]); // one of each look first
  if (fresh().length) await measure(fresh());
  const serious = violations.filter((each) => ["serious", "critical"].includes(each.impact));
  return [serious.map((each) => `${each.id} at ${each.nodes[0].html}: ${each.nodes[0].failureSummary}`), looks];
}
