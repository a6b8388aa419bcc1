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
}

// Browsers allow sound only once the page has been touched.
function wakeSound() {
  (board.audio ??= new AudioContext()).resume();
}

function playCues(cues) {
  // In another language the same cues have other words.
  const known = board.cuesLanguage === board.language && board.cues;
  board.cuesLanguage = board.language;
  board.cues = new Set(cues.map((cue) => cue.name + cue.words));
  // What was said before this page was opened is not said again.
  for (const cue of known ? cues.filter((cue) => !known.has(cue.name + cue.words)) : []) {
    if (cue.chime && wantsSound("chime")) chime();
    if (wantsSound("speech")) speak(cue.words);
  }
}

function chime() {
  wakeSound();
  const { audio } = board;
  // A blocked chime would otherwise ring later, at some innocent tap.
  if (audio.state !== "running" && !navigator.userActivation?.hasBeenActive) return;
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

function speak(words) {
  const said = new SpeechSynthesisUtterance(words.replaceAll("#", board.words.hash));
  said.lang = board.language;
  // Some voices send the words to a server, and these words hold the players' names.
  const voices = speechSynthesis.getVoices();
  const local = voices.filter((voice) => voice.localService);
  said.voice = local.find((voice) => voice.lang.startsWith(board.language)) ?? local[0] ?? null;
  if (said.voice || !voices.length) speechSynthesis.speak(said);
}
