// The legend of a saved page's picture. Names, colours and limits are the server's; only the sums are made here.

/**
 * The step of a scale that a shade falls on.
 * @param {import("./model.js").LegendRules} rules
 * @param {number[]} scale
 * @param {number} shade
 */
export function stepOf({ steps }, [least, most], shade) {
  return shade > most ? steps.length - 1 : Math.floor((Math.max(0, shade - least) * steps.length) / (most - least + 1));
}

/**
 * @param {import("./model.js").LegendRules} rules
 * @param {import("./model.js").Line[]} met by rising shade
 */
function fitScale({ outliers }, met) {
  const spare = outliers * met.reduce((sum, line) => sum + line.share, 0);
  let [first, last] = [0, met.length - 1];
  for (let below = met[first].share; first < last && below <= spare; below += met[first].share) first++;
  for (let above = met[last].share; last > first && above <= spare; above += met[last].share) last--;
  return [Number(met[first].key), Number(met[last].key)];
}

/**
 * @param {import("./model.js").LegendRules} rules
 * @param {import("./model.js").Line[]} met by rising shade
 * @param {number[]} scale
 */
function linesOfSteps(rules, met, scale) {
  return rules.steps.flatMap((step, number) => {
    const own = met.filter((line) => stepOf(rules, scale, Number(line.key)) === number);
    if (own.length === 0) return [];
    const label = [...new Set([own[0].label, own[own.length - 1].label])].join(" to ");
    return [{ ...step, label, share: own.reduce((sum, line) => sum + line.share, 0) }];
  });
}

/**
 * @param {import("./model.js").Description} description
 * @param {string} colour
 * @param {import("./painter.js").SavedBars} bars
 * @param {Float64Array} shares of each of the bars' entries
 * @param {number[]} fixed the scale to keep, or empty
 */
export function legendOf({ legend: rules, colourings }, colour, { entries, amounts }, shares, fixed) {
  const met = entries.map((entry, i) => ({ ...entry, share: shares[i] })).filter((line) => line.share > 0);
  const scale = !amounts || met.length === 0 ? [0, -1] : fixed.length === 2 ? fixed : fitScale(rules, met);
  const listed = amounts ? linesOfSteps(rules, met, scale) : met.sort((a, b) => b.share - a.share);
  /** @type {(lines: import("./model.js").Line[]) => number} */
  const shareOf = (lines) => lines.reduce((sum, line) => sum + line.share, 0);
  const blank = {
    ...rules.blank,
    label: colourings.find(([id]) => id === colour)?.[2] ?? "",
    share: 1 - shareOf(listed),
  };
  const others = listed.splice(rules.mostLines);
  const legend = [
    ...(blank.share >= rules.leastBlankShare ? [blank] : []),
    ...listed,
    ...(others.length > 0 ? [{ ...rules.others, label: `${others.length} others`, share: shareOf(others) }] : []),
  ];
  return { scale, legend };
}

/**
 * For each of the bars' entries, the line whose key and colour it is drawn with.
 * @param {import("./model.js").LegendRules} rules
 * @param {import("./painter.js").SavedBars} bars
 * @param {number[]} scale
 */
export function drawnAs(rules, { entries, amounts }, scale) {
  return amounts ? entries.map((entry) => rules.steps[stepOf(rules, scale, Number(entry.key))]) : entries;
}
