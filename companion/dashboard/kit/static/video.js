// The live picture. Frames are fetched one after another, apart from the page's redraws.

async function playVideo(root) {
  if (board.playing) return;
  board.playing = true;
  let after = "";
  while (root.querySelector("#live canvas") && !document.hidden) {
    try {
      const { box } = root.querySelector("#live").dataset;
      const reply = await fetch(`/dos/live.jpg?after=${after}&box=${box}`, { signal: AbortSignal.timeout(5000) });
      if (!reply.ok) break;
      if (reply.status === 204) continue;
      after = reply.headers.get("x-frame-time");
      const frame = await createImageBitmap(await reply.blob());
      const canvas = root.querySelector("#live canvas");
      if (canvas) {
        if (canvas.width !== frame.width || canvas.height !== frame.height) {
          Object.assign(canvas, { width: frame.width, height: frame.height });
        }
        canvas.getContext("2d").drawImage(frame, 0, 0);
        canvas.dataset.time = after;
      }
      frame.close();
    } catch {
      break;
    }
  }
  board.playing = false;
  // An unchanged page is not drawn again, so nothing else would start the video after a break.
  clearTimeout(board.retry);
  board.retry = setTimeout(() => playVideo(root), 500);
}
