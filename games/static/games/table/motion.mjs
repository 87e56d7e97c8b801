// Cards in flight. The page is drawn as it will be, and then each card is flown in from where it was.

const FLIGHT = { duration: 380, easing: "cubic-bezier(0.2, 0.8, 0.25, 1)", fill: "backwards" };
const MOST_FLOWN = 6;

const find = (selector) => document.querySelector(selector);
const boxOf = (element) => element?.getBoundingClientRect();
const slots = () => [...document.querySelectorAll(".hand .slot")];
const portrait = (seat) => find(`.seat[data-seat="${seat}"] .avatar`);

function displaced(element, to) {
  const own = boxOf(element);
  const x = to.left + to.width / 2 - (own.left + own.width / 2);
  const y = to.top + to.height / 2 - (own.top + own.height / 2);
  return { translate: `${x}px ${y}px`, scale: Math.min(1, to.height / own.height) };
}

function flyIn(element, from, delay = 0) {
  if (!element || !from) return;
  element.animate([displaced(element, from), { translate: "0 0", scale: 1 }], { ...FLIGHT, delay });
}

function dealTo(seat, count) {
  const [back, to] = [find(".draw-pile .card"), boxOf(portrait(seat))];
  for (let index = 0; to && index < Math.min(count, MOST_FLOWN); index++) {
    const ghost = back.cloneNode(true);
    ghost.classList.add("ghost");
    back.after(ghost);
    const path = [{}, { opacity: 1, offset: 0.8 }, { ...displaced(ghost, to), opacity: 0 }];
    ghost.animate(path, { ...FLIGHT, easing: "ease-in-out", delay: index * 80 }).onfinish = () =>
      ghost.remove();
  }
}

/** Calls `redraw`, and shows the cards of `beat` moving. */
export function withMotion(beat, me, redraw) {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return redraw();
  const were = new Map(slots().map((slot) => [slot.dataset.card, boxOf(slot.firstChild)]));
  redraw();
  const pile = boxOf(find(".draw-pile"));
  if (!pile) return;

  let source = pile;
  for (const { type, seat, target, card, count, reason } of beat) {
    const top = find(".discards .card:not([aria-hidden=true])");
    if (type === "card_turned") flyIn(top, pile, 250);
    if (type === "card_played")
      flyIn(top, seat === me ? were.get(`${card} 0`) : boxOf(portrait(seat)));
    if (type === "cards_drawn") dealTo(seat, count);
    if (type === "hand_received" && reason === "deal") dealTo(seat, 3);
    if (type === "hands_swapped") source = boxOf(portrait(seat === me ? target : seat)) ?? pile;
    if (type === "hand_received" && seat === me) were.clear();
  }
  let arrivals = 0;
  for (const slot of slots()) {
    const was = were.get(slot.dataset.card);
    flyIn(slot.firstChild, was ?? source, was ? 0 : Math.min(arrivals++, 10) * 45);
  }
}
