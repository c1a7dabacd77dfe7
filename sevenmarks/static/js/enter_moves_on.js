// For typing a column of numbers: Enter goes to the next box, and sends the form only from the last.

for (const form of document.querySelectorAll("[data-enter-moves-on]")) {
  const boxes = [...form.querySelectorAll("[inputmode=numeric]")];
  for (const [index, box] of boxes.slice(0, -1).entries()) {
    box.addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      boxes[index + 1].select();
    });
  }
}
