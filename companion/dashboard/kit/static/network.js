// What travels beside Streamlit's websocket: files, the live picture, and the check that the server is there.

const UPLOAD_TRIES = 40;
const IDLE_CHECKS = 5;

// Streamlit reconnects by itself, and taps wait until it has. After a long break it may rest a minute between tries.
async function checkConnection(root) {
  const reply = await fetch("/dos/alive", { signal: AbortSignal.timeout(8000) }).catch(() => null);
  board.idleChecks = reply?.ok && streamlitIsReconnecting() ? board.idleChecks + 1 : 0;
  const hasWork = board.waiting.length || board.uploading;
  if (reply?.status === 403 || (board.idleChecks > IDLE_CHECKS && !hasWork)) location.reload();
  root.toggleAttribute("data-offline", !reply?.ok || board.idleChecks > 1);
}

// No documented thing tells this. It is the one private thing of Streamlit's outside streamlit.css, and has a test.
function streamlitIsReconnecting() {
  return document.querySelector('[data-test-connection-state]:not([data-test-connection-state="CONNECTED"])');
}

async function sendFile(input) {
  const [[file], name] = [input.files, input.dataset.file];
  board.uploading = true;
  showBusy();
  const value = await upload(file, input.accept.startsWith("video"));
  board.uploading = false;
  input.value = "";
  sendTap(name, value ?? { error: `${file.name}: ${board.words["not-sent"]}` });
}

// A phone that comes back from its camera app may need a moment to find the Wi-Fi again.
async function upload(file, isVideo) {
  const address = `/dos/upload?name=${encodeURIComponent(file.name)}${isVideo ? "&video" : ""}`;
  for (let tries = isVideo ? 1 : UPLOAD_TRIES; tries > 0; tries--) {
    try {
      // Ask first: a browser that is cut short while it sends shows no answer.
      let reply = await fetch(`${address}&size=${file.size}`);
      if (reply.ok) reply = await post(address, file, isVideo);
      if (reply.ok) return { ticket: await reply.text() };
      return [400, 413].includes(reply.status) ? { error: await reply.text() } : null;
    } catch {
      await new Promise((done) => setTimeout(done, REPEAT_MS));
    }
  }
  return null;
}

// A film takes minutes to send, and `fetch` does not tell how far it has got.
function post(address, file, showProgress) {
  return new Promise((done, failed) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => {
      board.root.toggleAttribute("data-sending", showProgress);
      board.root.style.setProperty("--sent", `"${Math.floor((100 * loaded) / total)}%"`);
    };
    request.onload = () => done(new Response(request.responseText, { status: request.status }));
    request.onerror = request.onabort = failed;
    request.open("POST", address);
    request.send(file);
  }).finally(() => board.root.removeAttribute("data-sending"));
}

// Frames are fetched one after another, apart from the page's redraws.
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
