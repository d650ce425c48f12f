title: Texture, reproduced
author: the texture_lib contributors
copyright: "2027"
only_build_toc_files: false

execute:
  execute_notebooks: force
  run_in_temp: true  # a chapter may write files, and must not overwrite a reader's
  timeout: 600

# This extension would forbid reading pages in parallel.
latex:
  use_jupyterbook_latex: false

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx.ext.viewcode
  local_extensions:
    book.tools.pages: .
  config:
    nb_custom_formats:
      .py: book.tools.pages.read_notebook
    nb_execution_raise_on_error: true
    nb_execution_show_tb: true
    nb_merge_streams: true
    nb_render_markdown_format: myst
    # An answer's HTML form is folded, and here its whole cell already is.
    nb_mime_priority_overrides: [[html, text/markdown, 0]]
    myst_heading_anchors: 2
    # MyST cannot see the anchor of a class, table, equation or claim. Browser tests check those.
    nitpick_ignore_regex: [[myst, texture_lib\..*], [myst, (sayadi|magoulas)-.*]]
    html_static_path: [book/_static]
    mathjax_path: tex-chtml.js
    copybutton_prompt_text: ">>> |\\.\\.\\. "
    copybutton_prompt_is_regexp: true
    html_css_files: [book.css, ledger.css]
    html_js_files: [book.js, ledger.js]
    html_theme_options:
      navbar_persistent: []
      home_page_in_toc: true
    # Without this package, an unknown TeX command is an error that the browser test can see.
    mathjax3_config:
      tex:
        packages: {"[-]": [noundefined]}
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_param: false
    napoleon_use_rtype: false
    napoleon_custom_sections: [[Attributes, params_style]]
