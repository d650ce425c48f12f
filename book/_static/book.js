// Open a clicked figure in a modal dialog, and show a scroll hint on tables that overflow.
addEventListener("DOMContentLoaded", () => {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "enlarged";
  dialog.onclick = () => dialog.close();
  for (const image of document.querySelectorAll("figure.result img")) {
    image.tabIndex = 0;
    image.onclick = () => {
      dialog.replaceChildren(Object.assign(new Image(), { src: image.src, alt: image.alt }));
      dialog.showModal();
    };
    image.onkeydown = (event) => event.key == "Enter" && image.click();
  }

  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries)
      target.classList.toggle("swipes", target.scrollWidth > target.clientWidth + 1);
  });
  for (const container of document.querySelectorAll(".scrolls, .pst-scrollable-table-container"))
    observer.observe(container);
});
