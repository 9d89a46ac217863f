/*
 * The first click of a double click can be answered before the second lands, on whatever has taken the
 * button's place. So the second is caught before it reaches any control.
 */

const DOUBLE_CLICK_MS = 500;
/** Two taps land further apart than two clicks. */
const COVER_PX = { mouse: 12, finger: 44 };

let clickUnderWay: PointerEvent | undefined;
let hasActed = false;

function swallow(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** Call once, at the start. */
export function watchClicks(): void {
  const onClick = (click: PointerEvent): void => {
    if (click.detail === 2 && hasActed) {
      swallow(click);
    } else if (click.detail > 0) {
      hasActed = false;
      clickUnderWay = click;
      setTimeout(() => {
        clickUnderWay = undefined;
      });
    }
  };
  window.addEventListener('click', onClick, { capture: true });
}

/** If a click caused what is happening now, a second one in the same place will do nothing. */
export function ignoreSecondClick(): void {
  if (!clickUnderWay || hasActed) return;
  hasActed = true;

  // Browsers don't count every quick pair as a double click, least of all taps.
  const { clientX, clientY, pointerType } = clickUnderWay;
  const size = pointerType === 'touch' ? COVER_PX.finger : COVER_PX.mouse;
  const cover = document.createElement('div');
  Object.assign(cover.style, {
    position: 'fixed',
    zIndex: 'var(--mantine-z-index-max)',
    left: `${clientX - size / 2}px`,
    top: `${clientY - size / 2}px`,
    width: `${size}px`,
    height: `${size}px`,
    cursor: 'pointer',
  });
  cover.addEventListener('mousedown', swallow);
  cover.addEventListener('click', swallow);
  document.body.append(cover);
  setTimeout(() => cover.remove(), DOUBLE_CLICK_MS);
}
