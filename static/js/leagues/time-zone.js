// A new league most likely plays where its organiser is.

const select = document.querySelector('select[name="time_zone"]');
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if ([...select.options].some((option) => option.value === here)) select.value = here;
