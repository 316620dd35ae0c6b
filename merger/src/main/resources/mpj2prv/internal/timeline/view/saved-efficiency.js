// The efficiencies of a selection on a saved page, by the definitions of mpj2prv report.

import { percent } from "./format.js";

/**
 * By thread. Active time is traced, and in a state other than Idle and Not created.
 * @typedef {{from: number, to: number, useful: number[], untraced: number[], active: number[], inMpi: number[]}} Slice
 */

/**
 * @typedef {object} SavedTimes
 * @property {boolean} inBursts
 * @property {number[][] | null} callsInRegions thread, begin and length, where that matters; null if they are too many
 * @property {string} running the key of that state
 * @property {string} untraced
 * @property {string[]} inactive
 * @property {number[]} isStream by thread, 0 or 1
 * @property {number[]} hasStates
 * @property {number[]} callsMpi
 * @property {number[]} hasRegions
 * @property {Slice[]} slices none if the bars are exact
 */

const LEAST_TRACED = 0.1;

/**
 * @param {SavedTimes} saved
 * @param {Record<string, import("./painter.js").Pieces>} colourings
 * @param {import("./model.js").Part} part
 * @returns {Slice}
 */
function timesIn(saved, { state, mpi }, { from, to }) {
  const [useful, untraced, active, inMpi] = [0, 1, 2, 3].map(() => saved.isStream.map(() => 0));
  if (saved.slices.length > 0) {
    const slices = saved.slices.filter((slice) => slice.from < to && slice.to > from);
    for (const slice of slices) {
      for (const thread of useful.keys()) {
        useful[thread] += slice.useful[thread];
        untraced[thread] += slice.untraced[thread];
        active[thread] += slice.active[thread];
        inMpi[thread] += slice.inMpi[thread];
      }
    }
    return { from: slices[0].from, to: slices[slices.length - 1].to, useful, untraced, active, inMpi };
  }
  state.each(from, to, (piece, thread, begin, end) => {
    const { key } = state.saved.entries[state.saved.entryOf[piece]];
    if (key === saved.running) useful[thread] += end - begin;
    if (key === saved.untraced) untraced[thread] += end - begin;
    else if (!saved.inactive.includes(key)) active[thread] += end - begin;
  });
  mpi?.each(from, to, (_, thread, begin, end) => {
    inMpi[thread] += end - begin;
  });
  return { from, to, useful, untraced, active, inMpi };
}

/**
 * Seen from MPI, a task is useful whenever its first thread is active and not in a call. Where other threads call MPI
 * too, a call inside a parallel region holds up only its own thread.
 * @param {SavedTimes} saved
 * @param {Slice} times
 * @returns {(task: number[]) => number}
 */
function timeOutsideMpi({ callsInRegions, hasRegions }, { from, to, active, inMpi }) {
  const inRegions = active.map(() => 0);
  for (const [thread, begin, length] of callsInRegions ?? []) {
    inRegions[thread] += Math.max(0, Math.min(to, begin + length) - Math.max(from, begin));
  }
  return ([first, ...others]) => {
    const ofOthers = others.reduce((sum, thread) => sum + inMpi[thread], 0);
    const alone = ofOthers === 0 ? inMpi[first] : hasRegions[first] * (inMpi[first] - inRegions[first]);
    return Math.max(0, active[first] - alone - (ofOthers + inMpi[first] - alone) / (others.length + 1));
  };
}

/**
 * Parallel efficiency, load balance and communication efficiency.
 * @param {number[]} shares each thread's useful share of the time
 */
function factorsOf(shares) {
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  const most = shares.reduce((largest, share) => Math.max(largest, share), 0);
  return [mean, mean / most, most];
}

/** @type {(indent: string, title: string, factors: number[]) => import("./model.js").Row[]} */
const rowsOfFactors = (indent, title, factors) =>
  [title, "  Load balance", "  Communication efficiency"].map((name, i) => ({
    cells: [indent + name, percent(factors[i])],
  }));

/**
 * @param {SavedTimes} saved
 * @param {Record<string, import("./painter.js").Pieces>} colourings
 * @param {import("./model.js").Trace} trace
 * @param {import("./model.js").Part} asked
 * @returns {import("./model.js").Figures}
 */
export function figuresOf(saved, colourings, trace, asked) {
  const rest = "The report command below gives the rest, with findings for this part.";
  if (saved.inBursts) {
    return {
      part: asked,
      efficiency: [],
      notes: ["The run was traced in bursts, whose useful time this page lacks.", rest],
    };
  }
  const times = timesIn(saved, colourings, asked);
  const { from, to, useful, untraced } = times;
  /** @type {Map<number, number[]>} */
  const byTask = new Map();
  for (const thread of [...useful.keys()].filter(trace.isOfTasks(asked.tasks))) {
    if (!saved.isStream[thread])
      byTask.set(trace.taskOf[thread], [...(byTask.get(trace.taskOf[thread]) ?? []), thread]);
  }
  /** @type {(task: number[]) => number} */
  const traced = (task) => to - from - untraced[task[0]];
  const withStates = [...byTask.values()].filter((task) => task.some((thread) => saved.hasStates[thread]));
  const best = withStates.reduce((most, task) => Math.max(most, traced(task)), 0);
  const tasks = withStates.filter((task) => traced(task) > LEAST_TRACED * best || untraced[task[0]] === 0);

  const notes = [];
  if (tasks.length < byTask.size)
    notes.push("Tasks without states, or with tracing off nearly throughout, are left out.");
  if (tasks.some((task) => untraced[task[0]] > 0)) notes.push("The efficiencies are those of each task's traced time.");
  const overall = factorsOf(tasks.flatMap((task) => task.map((thread) => useful[thread] / traced(task))));
  const efficiency = tasks.length > 0 ? rowsOfFactors("", "Parallel efficiency", overall) : [];
  const isHybrid =
    tasks.length > 1 && tasks.flat().length > tasks.length && tasks.flat().some((thread) => saved.callsMpi[thread]);
  if (isHybrid && !saved.callsInRegions) {
    notes.push("This page is too small to tell MPI's share from that of the threads.");
  } else if (isHybrid) {
    const outsideMpi = timeOutsideMpi(saved, times);
    const mpi = factorsOf(tasks.flatMap((task) => Array(task.length).fill(outsideMpi(task) / traced(task))));
    const ofThreads = overall.map((factor, i) => factor / mpi[i]);
    efficiency.push(...rowsOfFactors("  ", "MPI parallel efficiency", mpi));
    efficiency.push(
      ...rowsOfFactors("  ", `${saved.hasRegions.includes(1) ? "OpenMP" : "Threads'"} parallel efficiency`, ofThreads),
    );
  }
  return { part: { ...asked, from, to }, efficiency, notes: [...notes, rest] };
}
