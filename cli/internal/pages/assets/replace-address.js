// Keeps the user's choices in the address, without adding a step to go back to.
//
// Safari throws once replaceState has been called 100 times in 30 seconds, which a held arrow key
// soon does. So the first 60 changes in that time are made at once, and the rest once a second.

const safariPeriod = 30_000;
const changesAtOnce = 60;
const changeDelay = 1000;

/** @type {number[]} */
let changeTimes = [];

/** @type {{from: string, to: string} | undefined} */
let delayedChange;

/** @param {string} address */
export function replaceAddress(address) {
  const isDelaying = delayedChange !== undefined;
  delayedChange = { from: location.href, to: new URL(address, location.href).href };
  if (isDelaying) return;
  changeTimes = changeTimes.filter((time) => time > performance.now() - safariPeriod);
  if (changeTimes.length < changesAtOnce) makeChange();
  else setTimeout(makeChange, changeDelay);
}

function makeChange() {
  const change = delayedChange;
  delayedChange = undefined;
  // The user may have followed a link meanwhile, and that address is not this change's to replace.
  if (change?.from !== location.href || change.to === change.from) return;
  changeTimes.push(performance.now());
  history.replaceState(null, "", change.to);
}
