/** Ask where to cut an EDU, and give the ranges of its two halves, or null. */
function askSplit(page, { start, end }) {
  const { source } = page;
  const question = new Question("Where does the new unit start?");
  const picker = new WordPicker(source, "cutting", "The first word of the new unit");
  const fault = element("p", "fault");
  const accept = () => {
    const [cut] = picker.picked;
    const first = source.trim([start, cut]);
    if (first[0] < first[1])
      question.finish([
        [start, first[1]],
        [cut, end],
      ]);
    else fault.textContent = "The unit starts there already. Pick a later word.";
  };
  picker.box.addEventListener("click", ({ target }) => target.dataset.index && accept());
  const hint = element("span", "hint", "Click its first word, or use ← → and Enter.");
  const answer = question.ask(
    [picker.box, element("div", "fields", hint, picker.byLetter), fault],
    "Split",
    accept,
    picker.box,
  );
  const words = source.segments(start, end, "word");
  picker.byLetter.firstChild.checked = words.length < 2;
  picker.show([start, end], words[1]?.[0] ?? end - 1);
  return answer;
}
