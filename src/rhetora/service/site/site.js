"use strict";

const byId = (id) => document.getElementById(id);

async function post(url, body, type) {
  return fetch(url, { method: "POST", body, headers: { "Content-Type": type } }).catch(() => {
    throw new Error("The server does not answer.");
  });
}

/** Send a file to the server, and go to its page. */
async function openFile(name, content) {
  const [status, limit] = [byId("status"), byId("start").dataset.maxMegabytes];
  try {
    if (content.size > limit * 1e6) throw new Error(`${name} is over the limit of ${limit} MB.`);
    status.value = "Parsing…";
    const response = await post(`/uploads?name=${encodeURIComponent(name)}`, content, "application/octet-stream");
    const answer = await response.json();
    if (!response.ok) throw new Error(answer.message);
    location.assign(answer.url);
  } catch ({ message }) {
    status.value = message;
  }
}

function openChosen(files) {
  if (files.length === 1) openFile(files[0].name, files[0]);
  else if (files.length) byId("status").value = "Drop one file at a time. For many, start the server with their folder.";
}

function setUpStart(form) {
  const [pasted, file] = [byId("pasted"), byId("file")];
  pasted.value ||= sessionStorage.getItem("pasted") ?? "";
  form.onsubmit = (event) => {
    event.preventDefault();
    if (!pasted.value.trim()) {
      byId("status").value = "Paste a text first.";
      return pasted.focus();
    }
    openFile("pasted.txt", new Blob([pasted.value]));
    try {
      sessionStorage.setItem("pasted", pasted.value); // so that it is still here after a refusal
    } catch {
      sessionStorage.removeItem("pasted"); // it is too long to keep
    }
  };
  pasted.onkeydown = ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && (ctrlKey || metaKey)) form.requestSubmit();
  };
  byId("choose").onclick = () => file.click();
  file.onchange = () => openChosen(file.files);
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      form.classList.toggle("target", type === "dragover");
      if (type === "drop") openChosen(event.dataTransfer.files);
    });
  }
  // Back shows the page as it was left, before a document was corrected.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}

function setUpTrial(form) {
  const shown = form.querySelector("pre");
  form.onsubmit = async (event) => {
    event.preventDefault();
    shown.hidden = false;
    try {
      const response = await post(form.dataset.path, form.querySelector("textarea").value, "application/json");
      shown.textContent = `${response.status}\n${JSON.stringify(await response.json(), null, 2)}`;
    } catch ({ message }) {
      shown.textContent = message;
    }
  };
}

if (byId("start")) setUpStart(byId("start"));
document.querySelectorAll("form[data-path]").forEach(setUpTrial);
