// Says so if the browser is too old for the page. It must itself run in any, hence the old syntax.

(function () {
  function complain() {
    document.getElementById("too-old").removeAttribute("hidden");
  }
  var supports = window.CSS && CSS.supports;
  var modern = supports && CSS.supports("selector(:has(a))") && CSS.supports("height", "1svh");
  if (!modern) complain();
  window.addEventListener("error", function (event) {
    if (event.error instanceof SyntaxError) complain();
  });
})();
