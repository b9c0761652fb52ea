// Checks styles against the browserslist in package.json. The plugin needs tslib, but does not say so.

// A browser that lacks one of these, or has only part of it, loses nothing that matters.
const HARMLESS = [
  "properties.-webkit-tap-highlight-color",
  "properties.-webkit-touch-callout",
  "properties.accent-color",
  "properties.forced-color-adjust",
  "properties.outline",
  "properties.scrollbar-color",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
  "selectors.marker",
];

export default {
  plugins: ["stylelint-browser-compat"],
  reportNeedlessDisables: true,
  rules: {
    // With `prefix`, a property would pass where only its prefixed form works.
    "plugin/browser-compat": [true, { allow: { features: HARMLESS, prefix: false } }],
    // The plugin does not look inside these values.
    "declaration-property-value-disallowed-list": [
      { content: [/\/\s*["']/], "text-decoration": [/\s/] },
      { message: 'Safari 16 drops this. Write var(--unspoken) for / "", and text-decoration as longhands.' },
    ],
    "property-no-unknown": true,
  },
};
