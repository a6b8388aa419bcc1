// A chime for fouls, and speech for those who want it. Each device keeps its own choice.

function wantsSound(kind) {
  return (localStorage.getItem(`dos-${kind}`) ?? (kind === "chime" ? "on" : "off")) === "on";
}

function chooseSound(kind, on) {
  localStorage.setItem(`dos-${kind}`, on ? "on" : "off");
  if (on) kind === "chime" ? chime() : speak(board.words["speech-on"]);
}

function showSoundChoices(root) {
  for (const box of root.querySelectorAll("[data-sound]")) box.checked = wantsSound(box.dataset.sound);
  // After a reload the voice is still wanted, but not yet allowed.
  root.toggleAttribute("data-hushed", wantsSound("speech") && !board.audio && !navigator.userActivation?.hasBeenActive);
}

// Browsers allow sound only once the page has been tapped. An iPhone also wants a first `speak` within a tap.
function wakeSound() {
  (board.audio ??= new AudioContext()).resume();
  if (!board.hasSpoken && wantsSound("speech")) window.speechSynthesis?.speak(new SpeechSynthesisUtterance(""));
  board.hasSpoken ||= wantsSound("speech");
  board.root.removeAttribute("data-hushed");
}

function readAloud({ target }) {
  const words = target.closest("[data-speak]")?.dataset.speak;
  if (!words) return;
  window.speechSynthesis?.cancel();
  speak(words);
}

function playCues(cues) {
  // What was said before this page was opened is not said again, and nothing is said twice.
  const said = (board.said ??= new Set(cues.map((cue) => cue.name)));
  for (const cue of cues.filter((cue) => !said.has(cue.name))) {
    said.add(cue.name);
    if (cue.chime && wantsSound("chime")) chime();
    if (cue.spoken && wantsSound("speech")) speak(cue.words);
  }
}

function chime() {
  const audio = (board.audio ??= new AudioContext());
  audio.resume();
  // A blocked chime would otherwise ring later, at some innocent tap.
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
  ringThroughSilence();
  [660, 494].forEach((pitch, step) => {
    const start = audio.currentTime + step * 0.2;
    const tone = new OscillatorNode(audio, { frequency: pitch, type: "triangle" });
    const volume = new GainNode(audio);
    volume.gain.setValueAtTime(0.4, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.6);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  });
}

// An iPhone's silent switch mutes Web Audio unless it counts as playback. That pauses music, so it is kept short.
function ringThroughSilence() {
  if (!navigator.audioSession) return;
  navigator.audioSession.type = "playback";
  clearTimeout(board.ringing);
  board.ringing = setTimeout(() => (navigator.audioSession.type = "auto"), 1500);
}

function speak(words) {
  if (!window.speechSynthesis) return;
  const said = new SpeechSynthesisUtterance(words.replaceAll("#", board.words.hash));
  said.lang = board.language;
  // Some voices send the words to a server, and these words hold the players' names.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  said.voice = local.find((voice) => voice.lang.startsWith(board.language)) ?? local[0] ?? null;
  if (said.voice || !voices.length) speechSynthesis.speak(said);
}
