// Choosing what another list has already makes the two change places, so that nothing drops out.

for (const group of document.querySelectorAll(".in-order")) {
  const lists = [...group.querySelectorAll("select")];
  let before = lists.map(({ value }) => value);
  group.addEventListener("change", ({ target }) => {
    const other = lists.find((list) => list !== target && list.value && list.value === target.value);
    if (other) other.value = before[lists.indexOf(target)];
    before = lists.map(({ value }) => value);
  });
}
