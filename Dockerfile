FROM python:3.11-slim AS build
RUN python -m venv /opt/carousel-rummy
COPY requirements.txt /source/
RUN /opt/carousel-rummy/bin/pip install --no-cache-dir --prefer-binary -r /source/requirements.txt
COPY . /source
RUN /opt/carousel-rummy/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
# For the machines on which psycopg brings no libpq of its own.
RUN apt-get update && apt-get install -y --no-install-recommends libpq5 && rm -rf /var/lib/apt/lists/*
RUN useradd --system rummy && install -d -o rummy -m 700 /data
COPY --from=build /opt/carousel-rummy /opt/carousel-rummy
ENV PATH=/opt/carousel-rummy/bin:$PATH RUMMY_DATA_DIR=/data PYTHONUNBUFFERED=1
USER rummy
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["carousel-rummy"]
CMD ["--host", "0.0.0.0", "--port", "8000"]
