// embed.html: the hash is the scenario.

{
  const lab = /** @type {AckLab} */ (document.querySelector("ack-lab"));
  const follow = () => location.hash.length > 1 && lab.setAttribute("link", location.hash.slice(1));

  follow();
  addEventListener("hashchange", follow);
  lab.addEventListener("acklab-ready", () => performance.mark("acklab-ready"));
}
