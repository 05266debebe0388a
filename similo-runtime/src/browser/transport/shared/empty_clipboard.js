document.addEventListener("copy", (event) => {
  event.clipboardData.setData("text/plain", "");
  event.preventDefault();
}, { once: true });
document.execCommand("copy");
