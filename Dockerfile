# One image for every role. compose.yaml runs them.
FROM python:3.13-slim-trixie

# `backup` and `restore` need these programs, of the database's version or a later one.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/*

COPY requirements.txt /tmp/
RUN pip install --no-cache-dir --requirement /tmp/requirements.txt
RUN --mount=target=/source,rw pip install --no-cache-dir --no-deps /source

RUN useradd --system --create-home uno
USER uno
EXPOSE 8000
ENTRYPOINT ["uno-game-server"]
CMD ["web", "--host", "0.0.0.0"]
