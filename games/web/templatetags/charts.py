from django import template

from games.web.charts import LineChart

register = template.Library()


@register.inclusion_tag("web/chart.html")
def line_chart(chart: LineChart) -> dict[str, LineChart]:
    return {"chart": chart}
