
// This file shows the player's panel with the page's elements. A designer's words only ever go into textContent, a value or a title.

const byId = (id) => document.getElementById(id);

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

// syncList gives a parent one child for each item. It keeps the child of a key that stays, so that it keeps the focus and a press.
function syncList(parent, items, keyOf, create, update) {
  const old = new Map([...parent.children].map((child) => [child.key, child]));
  const children = (items ?? []).map((item, i) => {
    const key = keyOf(item), child = old.get(key) ?? Object.assign(create(item), { key });
    old.delete(key);
    update?.(child, item, i);
    return child;
  });
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  children.forEach((child, i) => parent.children[i] === child || parent.insertBefore(child, parent.children[i] ?? null));
}

class Controls {
  constructor(about, send) {
    this.about = about;
    this.send = send;
    document.body.classList.toggle("without-widget", !about.HasWidget);
    this.showAspect(about.Aspect);
    this.addChoices("screen", "1080p", about.Screens);
    this.addChoices("language", "Original text", about.Languages);
    this.addScripts();
    this.connectTransport();
    byId("machine").onchange = (event) => send({ Kind: "machine", Name: event.target.value });
    for (const tab of byId("tabs").children) tab.onclick = () => this.selectTab(tab);
    this.selectTab(byId("tabs").firstElementChild);
  }

  addChoices(kind, standard, names) {
    const select = byId(kind);
    select.hidden = !names?.length;
    select.append(new Option(standard, ""), ...(names ?? []).map((name) => new Option(name, name)));
    select.onchange = () => this.send({ Kind: kind, Name: select.value });
  }

  addScripts() {
    const scripts = this.about.Scripts ?? [];
    byId("scripts-tab").hidden = scripts.length === 0;
    byId("scripts-tab").append(scripts.some((script) => script.IsTest) ? "Tests" : "Timelines",
      element("span", { className: "count" }, `${scripts.length}`));
    byId("scripts").append(...scripts.map((script, i) => {
      const [tone, result] = !script.IsTest ? ["plain", "Timeline"] : script.Failures ? ["bad", "Fails"] : ["good", "Passes"];
      return element("button", { className: "script", onclick: () => this.send({ Kind: "script", Number: i }) },
        byId("play-icon").cloneNode(true), element("b", {}, script.Name), element("span", { className: `badge ${tone}` }, result),
        element("small", {}, script.Description),
        ...(script.Failures ?? []).map((failure) => element("small", { className: "bad" }, failure)));
    }));
    for (const icon of byId("scripts").querySelectorAll("svg")) icon.removeAttribute("id");
  }

  connectTransport() {
    for (const kind of ["pause", "step", "restart", "goLive"]) byId(kind).onclick = () => this.send({ Kind: kind });
    byId("stop").onclick = () => this.send({ Kind: "restart" });
    for (const button of byId("speeds").children) button.onclick = () => this.send({ Kind: "speed", Number: +button.value });
    byId("seek").oninput = (event) => this.send({ Kind: "seek", Number: +event.target.value });
    byId("about-button").onclick = () => byId("about").showModal();
    byId("enlarge").onclick = () => {
      // An iPhone has no full screen for a page, so the class alone does the work there.
      if (document.body.classList.toggle("enlarged")) document.documentElement.requestFullscreen?.().catch(() => {});
      else if (document.fullscreenElement) document.exitFullscreen();
      byId("stage").focus({ preventScroll: true });
    };
    document.onfullscreenchange = () => document.body.classList.toggle("enlarged", !!document.fullscreenElement);
  }

  selectTab(selected) {
    for (const tab of byId("tabs").children) {
      tab.setAttribute("aria-selected", tab === selected);
      byId(tab.getAttribute("aria-controls")).hidden = tab !== selected;
    }
  }

  // showAspect gives the stage the shape of a screen or, for 0, all the room that there is.
  showAspect(aspect) {
    if (aspect === this.aspect) return;
    this.aspect = aspect;
    document.body.classList.toggle("screen", aspect > 0);
    document.body.style.setProperty("--aspect", aspect || 1.6);
  }

  show(panel) {
    this.showAspect(panel.Aspect);
    document.body.classList.toggle("navigable", panel.Navigable);
    setText(byId("caption"), panel.Caption);
    setText(byId("focus"), panel.Focus);
    setText(byId("notice"), panel.Notice);
    setText(byId("notes"), panel.Notes);
    this.showTransport(panel.Transport);
    this.showMachines(panel.Machines ?? [], panel.Shown);
    syncList(byId("inputs"), panel.Sections, (section) => section.Title,
      (section) => element("section", {}, element("h2", {}, section.Title), element("div", { className: "controls" })),
      (node, section) => syncList(node.lastChild, section.Controls, (control) => control.Name + control.Kind,
        (control) => this.newControl(control), this.updateControl));
    syncList(byId("log"), panel.Log, (line) => line.Time + line.Title + line.Detail, (line) =>
      element("li", { className: line.IsProblem ? "problem" : "" },
        element("time", {}, line.Time), element("b", {}, line.Title), element("small", {}, line.Detail)));
  }

  showTransport({ Paused, Rewound, Speed, Start, At, End, Clock, Script, Step }) {
    document.body.classList.toggle("paused", Paused);
    byId("pause").title = byId("pause").ariaLabel = Paused ? "Play" : "Pause";
    byId("goLive").hidden = !Rewound || Script >= 0;
    Object.assign(byId("seek"), { min: Start, max: End, value: At });
    byId("seek").style.setProperty("--done", End > Start ? (At - Start) / (End - Start) : 0);
    setText(byId("clock"), Clock);
    for (const button of byId("speeds").children) button.setAttribute("aria-pressed", +button.value === Speed);
    byId("playing").hidden = Script < 0;
    setText(byId("playing-name"), this.about.Scripts?.[Script]?.Name ?? "");
    setText(byId("playing-step"), Step);
    [...byId("scripts").children].forEach((row, i) => row.setAttribute("aria-current", i === Script));
  }

  showMachines(machines, shown) {
    document.body.classList.toggle("without-graph", machines.length === 0);
    byId("machine").hidden = machines.length < 2;
    setText(byId("shown-title"), machines[shown]?.Title ?? "");
    setText(byId("shown-state"), machines[shown]?.State ?? "");
    const options = machines.map((machine) => ({ name: machine.Name, text: `${machine.Title}: ${machine.State}` }));
    syncList(byId("machine"), [{ name: "", text: "Follow my input" }, ...options], (option) => option.name,
      (option) => new Option("", option.name), (node, option) => setText(node, option.text));
  }

  newControl({ Name, Kind, Label }) {
    const use = (text) => this.send({ Kind: "control", Name, Text: text });
    if (Kind === "button" || Kind === "toggle") return element("button", { className: "chip", onclick: () => use("") }, Label);
    const input = element("input", { autocomplete: "off", spellcheck: false });
    if (Kind === "switch") {
      Object.assign(input, { type: "checkbox", role: "switch", onchange: () => use(`${input.checked}`) });
    } else {
      if (Kind !== "text") Object.assign(input, { type: "number", step: Kind === "int" ? 1 : "any" });
      // What is being typed is left alone. Afterwards the field shows the key's value again, which the machine may have changed.
      input.oninput = () => (input.isEdited = true);
      input.onchange = () => {
        const typed = input.value;
        input.onblur();
        use(typed);
      };
      input.onblur = () => Object.assign(input, { isEdited: false, value: input.keyValue });
    }
    return element("label", { className: "key" }, element("span", { title: Label }, Label), input);
  }

  updateControl(node, { Kind, Help, Value, Dimmed }) {
    const input = node.querySelector("input");
    if (!input) {
      node.title = Help;
      node.classList.toggle("dimmed", Dimmed);
      if (Kind === "toggle") node.setAttribute("aria-pressed", Value);
    } else if (Kind === "switch") {
      input.checked = Value === "true";
    } else {
      input.keyValue = Value;
      if (!input.isEdited && input.value !== Value) input.value = Value;
    }
  }
}
