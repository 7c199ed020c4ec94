site_name: k-means lab
docs_dir: ../../docs
site_dir: ../../build/manual
strict: true
hooks: [outside_pages.py]
theme:
  name: readthedocs
  highlightjs: false # it would come from another host
  navigation_depth: 2
extra_css: [manual.css]
exclude_docs: |
  __pycache__/
  /images/take.py
validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn
nav:
  - Start here: index.md
  - Teach a class:
      - using.md
      - teaching.md
      - class.md
      - writing-lessons.md
      - homework.md
      - pictures.md
      - lesson-reference.md
  - Segment a table:
      - own-data.md
      - segments.md
      - preparing.md
      - tables.md
      - your-work.md
  - Publish:
      - publishing.md
      - server.md
      - links.md
      - languages.md
  - Use it from Python or Panel:
      - library.md
      - panel.md
  - Know the methods:
      - engine.md
      - choosing-k.md
      - performance.md
  - Change the code:
      - architecture.md
  - About:
      - changelog.md
      - Credits: credits.md
