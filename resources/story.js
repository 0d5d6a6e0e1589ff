// The replay. Its markup was escaped when the page was written; its captions are copies of the page's own.
(() => {
  const byId = (id) => document.getElementById(id);
  const story = JSON.parse(byId("story").textContent);
  const [replay, camera, slider, look, play] = ["replay", "camera", "moment", "look", "play"].map(byId);
  const layers = [...camera.children].slice(1);
  const last = story.changes.length - 1;
  const whole = [0, 0, ...story.size];
  const drawn = new Map();
  let now = 0, timer = null, inView = null;

  function draw() {
    const items = new Map();
    for (const changes of story.changes.slice(0, now + 1)) {
      for (const change of changes) change.length > 1 ? items.set(change[0], change) : items.delete(change[0]);
    }
    for (const [key, { element }] of drawn) {
      if (!items.has(key)) {
        element.remove();
        drawn.delete(key);
      }
    }
    for (const [key, x, y, layer, markup] of items.values()) {
      if (!drawn.has(key)) {
        drawn.set(key, { element: layers[layer].appendChild(document.createElementNS(camera.namespaceURI, "g")) });
      }
      const item = drawn.get(key);
      item.element.style.transform = `translate(${x}px, ${y}px)`;
      if (item.markup !== markup) item.element.innerHTML = story.markups[(item.markup = markup)];
    }
  }

  function aim(afresh) {
    const following = look.selectedIndex === 0;
    const action = story.spots.slice(0, now + 1).filter(Boolean).pop() || story.start || whole;
    const box = following ? action : look.selectedIndex === 1 ? whole : story.tables[look.selectedIndex - 2][1];
    const margin = following ? 50 : 6;
    const { width, height } = camera.parentNode.getBoundingClientRect();
    const fits = Math.min((width - 2 * margin) / (box[2] - box[0]), (height - 2 * margin) / (box[3] - box[1]));
    const zoom = Math.min(fits, following ? (width > 700 ? 1.25 : 1) : 2);
    const inside = inView && [0, 1].every((n) => box[n] >= inView.box[n] && box[n + 2] <= inView.box[n + 2]);
    if (!afresh && inside && inView.zoom === zoom) return;
    const spans = [width / zoom, height / zoom];
    const corner = spans.map((span, n) => {
      const spare = story.size[n] - span;
      return spare < 0 ? spare / 2 : Math.max(-20, Math.min(spare + 20, (box[n] + box[n + 2] - span) / 2));
    });
    inView = { zoom, box: [...corner.map((edge) => edge + 30), ...corner.map((edge, n) => edge + spans[n] - 30)] };
    camera.style.transform = `scale(${zoom}) translate(${-corner[0]}px, ${-corner[1]}px)`;
    camera.style.setProperty("--enlarged", Math.max(1, 0.55 / zoom));
    camera.classList.toggle("far", zoom < 0.6);
  }

  function show(moment) {
    slider.value = now = Math.max(0, Math.min(last, moment));
    byId("caption").replaceChildren(...byId(`m${now}`).cloneNode(true).childNodes);
    draw();
    aim(false);
  }

  function pause() {
    clearTimeout(timer);
    timer = null;
    play.textContent = "Play";
  }

  function playOn(moment) {
    show(moment);
    if (now === last) return pause();
    play.textContent = "Pause";
    timer = setTimeout(playOn, Math.min(6000, 600 + 12 * byId("caption").textContent.length), now + 1);
  }

  function stepTo(moment) {
    pause();
    show(moment);
  }

  play.onclick = () => (timer ? pause() : playOn(now === last ? 0 : now + 1));
  byId("back").onclick = () => stepTo(now - 1);
  byId("on").onclick = () => stepTo(now + 1);
  slider.oninput = () => stepTo(Number(slider.value));
  look.onchange = () => aim(true);
  addEventListener("resize", () => aim(true));
  for (let moment = 0; moment <= last; moment++) {
    byId(`m${moment}`).onclick = () => {
      stepTo(moment);
      replay.scrollIntoView();
    };
  }
  for (const [name] of story.tables) look.add(new Option(name));
  slider.max = last;
  replay.hidden = false;
  document.body.classList.add("live");
  show(0);
})();
