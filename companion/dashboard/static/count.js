// A box marked data-as-typed is sent at every key, so what it shows is never waiting to be confirmed.
// Once it is left, it shows what the count holds, whoever changes that.

document.addEventListener("input", ({ target }) => target.closest("form[data-as-typed]")?.requestSubmit());
document.addEventListener("focusout", ({ target }) => target.closest?.("form[data-as-typed]")?.reset());
