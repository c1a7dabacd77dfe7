document.querySelector(".toolbar button").addEventListener("click", () => window.print());
