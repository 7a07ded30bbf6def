// The Lab page: keeps the scenario in the address, and opens the ready ones.

{
  const lab = /** @type {AckLab} */ (document.querySelector("ack-lab"));
  const menu = /** @type {HTMLSelectElement} */ (document.querySelector("#scenarios"));
  const current = menu.options[0];
  const follow = () => location.hash.length > 1 && lab.setAttribute("link", location.hash.slice(1));

  const showTitle = () => {
    current.text = lab.scenarioTitle || "Your own scenario";
    menu.selectedIndex = 0;
    document.title = `${current.text} · acklab`;
  };

  follow();
  addEventListener("hashchange", follow);
  lab.addEventListener("acklab-change", showTitle);
  lab.addEventListener("acklab-ready", async () => {
    performance.mark("acklab-ready");
    lab.addEventListener("acklab-change", () => history.replaceState(null, "", `#${lab.link}`));
    if (menu.length > 1) return;
    const options = await fetch("scenarios/menu.html").catch(() => undefined);
    if (options?.ok) menu.insertAdjacentHTML("beforeend", await options.text());
  });

  menu.addEventListener("change", () => {
    if (menu.value === "import") {
      lab.showPanel("import");
      showTitle();
    } else if (menu.value) {
      lab.removeAttribute("src");
      lab.setAttribute("src", `scenarios/${menu.value}.toml`);
    }
  });
}
