// Share: draw a finished game, as parts/share.py describes it, and save it as a PNG. Colours come from the style sheets.

const POSTER = { width: 1080, edge: 56, inner: 968, roundsALine: 20, cardsALine: 5 };

// On the document, since plain pages lie outside the component.
if (!window.dosShares) {
  window.dosShares = true;
  document.addEventListener("click", ({ target, detail }) => {
    const button = target.closest("[data-poster]");
    if (button && detail < 2) savePoster(JSON.parse(button.dataset.poster));
  });
}

function savePoster(game) {
  const canvas = Object.assign(document.createElement("canvas"), { width: POSTER.width });
  // The first drawing only finds the height.
  canvas.height = drawPoster(canvas.getContext("2d"), game);
  drawPoster(canvas.getContext("2d"), game);
  canvas.toBlob((picture) => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(picture), download: game.file });
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

function drawPoster(pen, game) {
  const { width, edge, inner } = POSTER;
  const glow = pen.createRadialGradient(width / 2, 0, 0, width / 2, 0, width);
  glow.addColorStop(0, styled("--raised"));
  glow.addColorStop(1, styled("--night"));
  posterBox(pen, 0, 0, width, pen.canvas.height, 0, glow);
  ["red D", "green O", "blue S"].forEach((face, place) => {
    const [colour, rank] = face.split(" ");
    posterCard(pen, { colour, rank }, width / 2 + (place - 1) * 92, 138 + Math.abs(place - 1) * 12, 104, (place - 1) * 13);
  });
  const title = { size: game.title.length > 60 ? 52 : 80, weight: 900, colour: styled("--gold"), align: "center" };
  let y = 262 + posterParagraph(pen, game.title, width / 2, 262, inner, title);
  posterText(pen, game.about, width / 2, y + 30, inner, { size: 28, weight: 600, colour: styled("--quiet"), align: "center" });
  y = posterHeading(pen, game.totalsTitle, y + 70);
  if (game.players[0].totals.length > 1) y = posterChart(pen, game, y);
  for (const player of game.players) y = posterLane(pen, player, y, game.players.length > 4);
  y = posterHeading(pen, game.momentsTitle, y + 8);
  for (const moment of game.moments) y = posterMoment(pen, moment, y);
  posterText(pen, "DOS Companion", width / 2, y + 40, inner, { size: 24, colour: styled("--quiet"), align: "center" });
  return y + 40 + edge;
}

function posterHeading(pen, words, y) {
  posterText(pen, words, POSTER.edge, y + 34, POSTER.inner, { size: 30, colour: styled("--quiet") });
  return y + 66;
}

function posterChart(pen, { players, target }, top) {
  const { edge, inner } = POSTER;
  const [rounds, most] = [players[0].totals.length, Math.max(target, players[0].totals.at(-1))];
  const x = (round) => edge + 96 + ((inner - 136) * round) / rounds;
  const y = (points) => top + 270 - (236 * points) / most;
  const small = { size: 22, colour: styled("--quiet"), align: "center" };
  const line = (points, colour, lineWidth) => {
    pen.beginPath();
    for (const point of points) pen.lineTo(...point);
    Object.assign(pen, { strokeStyle: colour, lineWidth, lineJoin: "round", lineCap: "round" }).stroke();
  };
  posterBox(pen, edge, top, inner, 324, 22, styled("--panel"));
  for (const points of [0, target]) {
    line([[x(0), y(points)], [x(rounds), y(points)]], styled("--line"), 2);
    posterText(pen, points, edge + 48, y(points), 72, small);
  }
  const every = Math.ceil(rounds / POSTER.roundsALine);
  for (let round = every; round <= rounds; round += every) posterText(pen, round, x(round), top + 300, 40, small);
  for (const { totals, won, wins, colour } of [...players].reverse()) {
    const own = styled("--own", colour);
    line([0, ...totals].map((total, round) => [x(round), y(total)]), own, wins ? 8 : 4);
    totals.forEach((total, round) => won[round] && posterBox(pen, x(round + 1) - 9, y(total) - 9, 18, 18, 9, own));
  }
  return top + 336;
}

// A name, its total, and the total after each round. The rounds that the player won are lit.
function posterLane(pen, { name, colour, wins, won, totals }, top, low) {
  const { edge, inner, roundsALine } = POSTER;
  const [own, head] = [styled("--own", colour), low ? 62 : 82];
  const lines = totals.length > 1 ? Math.ceil(totals.length / roundsALine) : 0;
  const [across, height] = [Math.ceil(totals.length / lines), head + (lines && lines * 42 + 10)];
  posterBox(pen, edge, top, inner, height, 18, wins ? own : styled("--panel"));
  const ink = wins ? styled("--night") : own;
  posterText(pen, `${wins ? "★ " : ""}${name}`, edge + 24, top + head / 2 + 2, inner - 220, { size: head * 0.56, weight: 800, colour: ink });
  posterText(pen, totals.at(-1), edge + inner - 24, top + head / 2 + 2, 160, { size: head * 0.74, weight: 900, colour: ink, align: "right" });
  const cell = (inner - 44) / across;
  for (const [round, total] of lines ? totals.entries() : []) {
    const [x, y] = [edge + 24 + (round % across) * cell, top + head + Math.floor(round / across) * 42];
    posterBox(pen, x, y, cell - 4, 36, 8, won[round] ? ink : "#00000024");
    const figure = won[round] === wins ? own : styled("--night");
    posterText(pen, total, x + cell / 2 - 2, y + 19, cell - 10, { size: 24, weight: won[round] ? 800 : 500, colour: figure, align: "center" });
  }
  return top + height + 10;
}

function posterMoment(pen, { text, cards }, top) {
  const { edge, inner, cardsALine } = POSTER;
  const across = Math.min(cards.length, cardsALine);
  const [room, style] = [inner - 48 - (across && across * 74 + 12), { size: 32, weight: 600, colour: styled("--ink") }];
  const [words, faces] = [posterParagraph(pen, text, -inner, 0, room, style), Math.ceil(cards.length / cardsALine) * 108];
  const height = Math.max(words, faces) + 36;
  posterBox(pen, edge, top, inner, height, 18, styled("--panel"));
  posterParagraph(pen, text, edge + 24, top + (height - words) / 2, room, style);
  cards.forEach((card, place) => {
    const [column, line] = [place % cardsALine, Math.floor(place / cardsALine)];
    posterCard(pen, card, edge + inner + 17 - (across - column) * 74 - 4, top + (height - faces) / 2 + line * 108 + 54, 66, 0);
  });
  return top + height + 10;
}

function posterCard(pen, { colour, rank }, x, y, wide, degrees) {
  pen.save();
  pen.translate(x, y);
  pen.rotate((degrees * Math.PI) / 180);
  pen.scale(wide / 100, wide / 100);
  Object.assign(pen, { shadowColor: "#0008", shadowBlur: 12, shadowOffsetY: 3 });
  posterBox(pen, -50, -75, 100, 150, 13, "#fff");
  pen.shadowColor = "#0000";
  posterBox(pen, -44, -69, 88, 138, 9, styled("--face", `card ${colour}`) || styled("--raised"));
  if (colour === "wild") {
    ["green", "yellow", "red", "blue"].forEach((part, quarter) => {
      pen.beginPath();
      pen.arc(0, 0, 40, (quarter * Math.PI) / 2, ((quarter + 1) * Math.PI) / 2);
      pen.lineTo(0, 0);
      Object.assign(pen, { fillStyle: styled("--face", `card ${part}`) }).fill();
    });
  }
  const disc = colour === "wild" ? 28 : 38;
  posterBox(pen, -disc, -disc, 2 * disc, 2 * disc, disc, "#fff");
  posterText(pen, rank, 0, 3, 62, { size: 52, weight: 900, colour: styled("--night"), align: "center" });
  pen.restore();
}

// Returns its height. No line ends within a name that runs from right to left, which stands between isolating marks.
function posterParagraph(pen, words, x, top, room, style) {
  pen.font = posterFont(style);
  const lines = [];
  for (const word of words.match(/(?:\u2068[^\u2069]*\u2069|\S)+/g)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && pen.measureText(longer).width <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  lines.forEach((line, place) => posterText(pen, line, x, top + (place + 0.5) * style.size * 1.22, room, style));
  return Math.ceil(lines.length * style.size * 1.22);
}

// What is too long for its room is set smaller, never cut.
function posterText(pen, words, x, middle, room, style) {
  pen.font = posterFont(style);
  pen.font = posterFont({ ...style, size: style.size * Math.min(1, room / pen.measureText(words).width) });
  Object.assign(pen, { fillStyle: style.colour, textAlign: style.align ?? "left", textBaseline: "middle" });
  pen.fillText(words, x, middle, room);
}

function posterFont({ size, weight = 700 }) {
  return `${weight} ${size}px ${getComputedStyle(board.root).fontFamily}`;
}

function posterBox(pen, x, y, wide, high, radius, fillStyle) {
  pen.beginPath();
  pen.roundRect(x, y, wide, high, radius);
  Object.assign(pen, { fillStyle }).fill();
}

function styled(property, className = "") {
  const probe = document.body.appendChild(Object.assign(document.createElement("i"), { className, hidden: true }));
  const value = getComputedStyle(probe).getPropertyValue(property).trim();
  probe.remove();
  return value;
}
