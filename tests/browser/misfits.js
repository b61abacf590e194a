// Lists what is off the screen, cut off or covered on the table page.
(html) => {
  const all = (selector) => [...html.querySelectorAll(selector)].filter((one) => one.getClientRects().length);
  const box = (element) => element.getBoundingClientRect();
  const named = (element) => `${element.className} "${element.textContent.slice(0, 30)}"`;
  const found = [];
  const report = (fault, elements) => found.push(...elements.map((one) => `${fault}: ${named(one)}`));

  const clipping = "html, .sheet-body, .panel, .scores, .games, .offers, .bar, .label, .points, .own-seat .plate";
  report("cut off", [html, ...all(clipping)].filter((one) => one.scrollWidth > one.clientWidth + 1 && one.clientWidth));
  report("cut off", all(".hand-notes, .offers .button, .corners, .controls .button").filter((one) => one.scrollHeight > one.clientHeight + 8));
  report("off the side", all("button, .seat, .card").filter((one) => box(one).left < -1 || box(one).right > innerWidth + 1));
  report("off the screen", all(".deal :is(button, .seat, .card, .time), .way-on").filter((one) => box(one).top < 0 || box(one).bottom > innerHeight + 1));

  report("covered", all(".hand > .card").filter((card) => {
    const [x, y] = ["--x", "--y"].map((name) => Number.parseFloat(card.style.getPropertyValue(name)));
    const hand = box(card.parentElement);
    const turn = (Number.parseFloat(card.style.getPropertyValue("--turn")) * Math.PI) / 180;
    const [across, down] = [card.offsetWidth / 2, card.offsetHeight / 2];
    const hits = (left, top) => {
      const dx = across + (left - across) * Math.cos(turn) - (top - down) * Math.sin(turn);
      const dy = down + (left - across) * Math.sin(turn) + (top - down) * Math.cos(turn);
      return card.contains(document.elementFromPoint(hand.x + x + dx, hand.y + y + dy));
    };
    return !(hits(5, 8) && hits(19, 8) && hits(5, 20) && hits(19, 20));
  }));

  const apart = all(
    ".deal .seats :is(.plate, .avatar), .plays .spread:last-of-type, .heap > *, .caption, .news, .advice, .prompt > span, .offers > *, .hand, .hand-notes, .own-seat :is(.portrait, .plate), .tool, .controls > *, #header > *",
  );
  const owner = (element) => element.closest(".seat, .pile") ?? element;
  apart.forEach((one, index) => {
    const over = apart.slice(index + 1).filter((other) => {
      const [a, b] = [box(one), box(other)];
      const shared = Math.min(Math.min(a.right, b.right) - Math.max(a.left, b.left), Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top));
      return owner(one) !== owner(other) && shared > 3;
    });
    report(`${named(one)} meets`, over);
  });
  return found;
}
