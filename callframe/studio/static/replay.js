const turns = [...document.querySelectorAll(".turns > li[id]")];
const whole = document.querySelector("#whole");

const current = () => document.activeElement.closest(".turns > li");

function move(step) {
  const next = turns[turns.indexOf(current()) + step];
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "nearest" });
}

function playOrPause(audio) {
  if (audio?.paused) audio.play().catch(() => {}); // it fails if it is paused before it has loaded
  else audio?.pause();
}

const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  w: () => current()?.querySelector("details").toggleAttribute("open"),
  p: () => playOrPause(current() ? current().querySelector("audio") : whole),
  l: () => current()?.querySelector(".label")?.click(),
};

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) KEYS[event.key]?.();
});

document.addEventListener(
  "play",
  ({ target }) => document.querySelectorAll("audio").forEach((audio) => audio !== target && audio.pause()),
  { capture: true },
);

whole?.addEventListener("timeupdate", () => {
  for (const turn of turns) {
    const { start, end } = turn.dataset;
    turn.classList.toggle("playing", Number(start) <= whole.currentTime && whole.currentTime < Number(end));
  }
});
