// Runs before Streamlit, and gives it what Safari 16 lacks. Any browser must be able to parse this, so it is ES5.

(function () {
  // The newest things that the pages need and that nothing makes up for.
  if (![].toSorted || !CSS.supports("container-type: size")) {
    var sentence = document.createElement("p");
    sentence.textContent = document.currentScript.getAttribute("data-too-old");
    sentence.style.cssText = "margin: 20vh auto; padding: 0 1em; max-width: 26em; font: 22px/1.4 sans-serif";
    window.stop();
    document.documentElement.appendChild(document.createElement("body")).appendChild(sentence);
    return;
  }

  function supply(owner, name, value) {
    if (!owner[name]) Object.defineProperty(owner, name, { value: value, writable: true, configurable: true });
  }

  // Safari 18.4.
  var iterator = Object.getPrototypeOf(Object.getPrototypeOf([].values()));
  supply(iterator, "toArray", function () {
    return Array.from(this);
  });
  ["map", "filter", "flatMap", "forEach", "some", "every", "find", "reduce"].forEach(function (name) {
    var givesAnIterator = /map|filter/i.test(name);
    supply(iterator, name, function () {
      var result = Array.prototype[name].apply(Array.from(this), arguments);
      return givesAnIterator ? result.values() : result;
    });
  });

  // Safari 17. Streamlit's patterns use nothing that the flag v has and the flag u lacks.
  function withFlagU(Pattern, given, Made) {
    var flags = typeof given[1] === "string" ? given[1].replace("v", "u") : given[1];
    return Reflect.construct(Pattern, [given[0], flags], Made || Pattern);
  }
  if (!("unicodeSets" in RegExp.prototype)) {
    window.RegExp = new Proxy(RegExp, {
      construct: withFlagU,
      apply: function (Pattern, self, given) {
        return withFlagU(Pattern, given);
      },
    });
  }
})();
