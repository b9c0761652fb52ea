"""Run the site's ES modules in the browser, apart from any page that uses them."""


def run(page, modules, script, argument=None):
    """Call `script`, a JavaScript function, with the modules' exports and the argument."""
    if page.url == "about:blank":
        page.goto("/rules/")
    return page.evaluate(
        f"""async ([names, argument]) => {{
          const base = document.querySelector('script[src$="js/site.js"]').src;
          const modules = await Promise.all(names.map((name) => import(new URL(name, base))));
          return ({script})(Object.assign({{}}, ...modules), argument);
        }}""",
        [modules, argument],
    )
