// Light or dark, remembered by the browser. It is not a module, so that it runs before the first paint.

{
  const { dataset } = document.documentElement;
  addEventListener("DOMContentLoaded", () => {
    document.getElementById("theme")?.addEventListener("click", () => {
      const dark = dataset.theme
        ? dataset.theme === "dark"
        : matchMedia("(prefers-color-scheme: dark)").matches;
      dataset.theme = dark ? "light" : "dark";
      localStorage.theme = dataset.theme;
    });
  });
  if (localStorage.theme) dataset.theme = localStorage.theme;
}
