// A chart's own page is there for link previews. A player goes straight on to the chart.

location.replace(document.links[0].href);
