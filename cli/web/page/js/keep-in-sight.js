/**
 * Scrolls to a status whenever its message grows. One that lies under the button that was pressed may
 * be off the screen, and the press would seem to have done nothing.
 * @param {Element} status
 */
export function keepInSight(status) {
  let height = 0;
  new ResizeObserver(() => {
    if (status.clientHeight > height) status.scrollIntoView({ block: "nearest" });
    height = status.clientHeight;
  }).observe(status);
}
